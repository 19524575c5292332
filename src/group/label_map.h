#pragma once

#include <cstdint>

#include "util/grid.h"

namespace skin {

// Which superpixel each pixel of a frame is in, as one label for each square of 1, 2 or 4 pixels a side.
struct LabelMap {
  Grid<int32_t> labels;
  int shift = 0;  // from a pixel's x or y to its label's
  int count = 0;  // labels run from 0 to just below this
};

}  // namespace skin
