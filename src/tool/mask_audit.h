#pragma once

#include <filesystem>
#include <map>
#include <mutex>

#include "tool/listing.h"
#include "tool/mask.h"

namespace skin::tool {

// Catches masks whose style was guessed the wrong way round. Backgrounds touch a picture's border
// far more than skin does, so a border of skin is a reason to ask. Threads may share one.
class MaskAudit {
 public:
  // Throws if this mask is doubtful by itself.
  void add(const Entry& entry, const Labels& labels);

  // Throws if a folder's masks are doubtful together.
  void finish() const;

 private:
  struct Evidence {
    int64_t two_sided = 0;       // masks with both skin and background
    int64_t border_percent = 0;  // summed over those
    bool any_skin = false;
    bool any_all_skin = false;
    bool any_cutout_on_white = false;
  };

  std::mutex mutex_;
  std::map<std::filesystem::path, Evidence> folders_;
};

}  // namespace skin::tool
