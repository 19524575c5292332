#pragma once

#include <array>

#include "util/grid.h"
#include "view/thumbnail.h"

namespace skin {

// For each cell of 2 x 2 thumbnail pixels, from 0 (it changed) to kFullyStill.
using Stillness = Grid<int16_t>;
inline constexpr int16_t kFullyStill = INT16_MAX;

// Tells the parts of a stream that only flicker with noise from those that move.
class Motion {
 public:
  // Null on a first frame and after a cut.
  const Stillness* measure(const Thumbnail& thumbnail);

  void restart() { running_ = false; }

 private:
  void find_changes(const Thumbnail& thumbnail);
  int judge_changes();

  bool running_ = false;
  std::array<Grid<int16_t>, 3> colours_;  // each the sum of four samples
  std::array<Grid<int16_t>, 3> anchors_;  // what the cell looked like when it last moved
  Grid<int16_t> changes_;
  Stillness stillness_;
};

}  // namespace skin
