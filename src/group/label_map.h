#pragma once

#include <cstdint>

#include "util/bit_mask.h"
#include "util/grid.h"

namespace skin {

// Which superpixel each pixel of a frame is in, as one label for each square of 1, 2 or 4 pixels a side.
struct LabelMap {
  Grid<int32_t> labels;
  int shift = 0;  // from a pixel's x or y to its label's
  int count = 0;  // labels run from 0 to just below this
};

// Marks the pixels whose left or upper neighbour is in another superpixel.
inline void find_borders(const LabelMap& map, Size frame, BitMask& borders) {
  const auto label = [&](int x, int y) {
    return map.labels.row(std::max(y, 0) >> map.shift)[std::max(x, 0) >> map.shift];
  };
  borders.resize(frame);
  borders.clear();
  for (int y = 0; y < frame.height; ++y) {
    for (int x = 0; x < frame.width; ++x) {
      if (label(x, y) != label(x - 1, y) || label(x, y) != label(x, y - 1)) borders.set(x, y);
    }
  }
}

}  // namespace skin
