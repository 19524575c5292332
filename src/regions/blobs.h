#pragma once

#include <span>
#include <vector>

#include "util/bit_mask.h"
#include "view/frame.h"

namespace skin {

// Set pixels side by side in one row.
struct Run {
  int y;
  int begin;
  int end;
  int blob;
};

struct Blob {
  Rect box;
  int area = 0;

  void include(const Run& run);
};

// The 8-connected parts of a mask. It works on runs of bits, so a frame costs far less than a label for each
// pixel.
class Blobs {
 public:
  void find(const BitMask& mask);

  [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }  // in reading order
  [[nodiscard]] std::span<const Run> runs_in_row(int y) const;
  [[nodiscard]] const std::vector<Blob>& blobs() const { return blobs_; }

  // `pixel` is set in the mask.
  [[nodiscard]] int blob_at(Point pixel) const;

 private:
  void join(int first, int second);
  [[nodiscard]] int root(int run);

  std::vector<Run> runs_;
  std::vector<Blob> blobs_;
};

[[nodiscard]] int64_t count_pixels(const BitMask& mask);

}  // namespace skin
