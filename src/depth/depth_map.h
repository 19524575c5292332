#pragma once

#include <cstdint>
#include <vector>

#include "view/frame.h"

namespace skin {

// A picture of 16-bit distances, in which 0 is unknown.
struct DepthFrame {
  Frame frame;
  bool big_endian = false;
};

// From the nearest distance to the furthest, both included, in the depth picture's units.
struct DepthInterval {
  int nearest;
  int furthest;

  [[nodiscard]] bool contains(int depth) const { return nearest <= depth && depth <= furthest; }
};

// Reads a depth picture as if it had another size. It takes the nearest sample, since a blend of two surfaces
// lies on neither.
class DepthMap {
 public:
  class Row {
   public:
    Row(const uint8_t* samples, const DepthMap& map)
        : samples_(samples), offsets_(map.offsets_.data()), high_(map.depth_.big_endian ? 0 : 1) {}

    int operator[](int x) const {
      return samples_[offsets_[x] + high_] << 8 | samples_[offsets_[x] + 1 - high_];
    }

   private:
    const uint8_t* samples_;
    const int* offsets_;
    int high_;
  };

  void view(const DepthFrame& depth, Size size) {
    depth_ = depth;
    height_ = size.height;
    offsets_.resize(size.width);
    for (int x = 0; x < size.width; ++x) offsets_[x] = 2 * rescale(x, size.width, depth.frame.size.width);
  }

  [[nodiscard]] Row row(int y) const {
    return {depth_.frame.row(0, rescale(y, height_, depth_.frame.size.height)), *this};
  }

 private:
  static int rescale(int64_t position, int64_t from, int to) {
    return static_cast<int>((2 * position + 1) * to / (2 * from));
  }

  DepthFrame depth_;
  int height_ = 0;
  std::vector<int> offsets_;  // of each column's sample, in bytes
};

}  // namespace skin
