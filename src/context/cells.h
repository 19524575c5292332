#pragma once

#include "score/score.h"
#include "util/grid.h"

namespace skin {

inline constexpr int kGainBits = 12;  // after the binary point

// What the network makes of each cell of 2 x 2 thumbnail pixels.
struct Cells {
  Grid<Score> offset;
  Grid<int16_t> gain;
  Grid<Score> head;  // each against any other skin
  Grid<Score> hand;
};

}  // namespace skin
