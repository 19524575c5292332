#pragma once

#include <opencv2/core/mat.hpp>

#include "tool/listing.h"
#include "tool/mask.h"
#include "tool/mask_audit.h"

namespace skin::tool {

// Whether masks were drawn on photos as a viewer turns them, or as they are stored.
enum class Exif { kAuto, kApply, kIgnore };

struct DatasetOptions {
  Folders folders;
  MaskOptions masks;
  Exif exif = Exif::kAuto;
};

// A photo, in BGR, and a label for each of its pixels.
struct Sample {
  cv::Mat photo;
  cv::Mat labels;
};

// Labelled photos, read one at a time. Threads may share one.
class Dataset {
 public:
  explicit Dataset(const DatasetOptions& options)
      : options_(options), entries_(list_entries(options.folders)) {}

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] Sample read(size_t index);

  // Call after reading all: some mistakes show only over a whole folder.
  void finish() const { audit_.finish(); }

 private:
  const DatasetOptions options_;
  const std::vector<Entry> entries_;
  MaskAudit audit_;
};

}  // namespace skin::tool
