#pragma once

#include <array>
#include <vector>

#include "util/span.h"
#include "util/workers.h"
#include "view/frame.h"

namespace skin {

// A small copy of a frame, with a byte of each of its components for each pixel. Its sides are multiples of
// 4, and it is at most a span wide.
class Thumbnail {
 public:
  // The copy keeps the frame's shape and has about `pixels` pixels, or the frame's if those are fewer.
  void shrink(const Frame& frame, int pixels, Workers& workers);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] const Colorimetry& colorimetry() const { return colorimetry_; }
  [[nodiscard]] Pixels row(int y) const;

 private:
  // Which samples of a row make each of the thumbnail's: see resample().
  struct Taps {
    int source_width = 0;
    std::vector<uint32_t> starts;
    std::vector<uint32_t> weights;

    void plan(int from_width, int to_width);
  };

  void shrink_rows(const Frame& frame, int begin, int end);
  void blend_rows(const Frame& frame, int component, int y, uint8_t* out) const;
  [[nodiscard]] size_t row_start(int y) const { return static_cast<size_t>(y) * (size_.width + kSlack); }

  Size size_;
  Colorimetry colorimetry_;
  std::array<Taps, 3> taps_;
  std::array<std::vector<uint8_t>, 3> planes_;
};

}  // namespace skin
