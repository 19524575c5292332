#pragma once

#include <array>

#include "util/grid.h"
#include "view/thumbnail.h"

namespace skin {

// Tells the parts of a stream that only flicker with noise from those that move.
class Motion {
 public:
  // For each cell of 2 x 2 thumbnail pixels, from 0 (it changed) to 1 (it held still).
  // Null on a first frame and after a cut.
  const Grid<float>* measure(const Thumbnail& thumbnail);

  void restart() { running_ = false; }

 private:
  void find_changes(const Thumbnail& thumbnail);
  int judge_changes();

  bool running_ = false;
  std::array<Grid<int16_t>, 3> colours_;  // each the sum of four samples
  std::array<Grid<int16_t>, 3> anchors_;  // what the cell looked like when it last moved
  Grid<int16_t> changes_;
  Grid<float> stillness_;
};

}  // namespace skin
