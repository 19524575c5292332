#pragma once

#include <array>

#include "util/bit_mask.h"
#include "util/grid.h"

namespace skin {

// Where the picture holds still, a pixel changes only once the new decision has stood for some frames in a
// row. Where it moves, the new decision shows at once, so nothing trails.
class Debounce {
 public:
  static constexpr int kMostFrames = 7;

  // `stillness` is null for a frame that stands alone.
  void hold_steady(const Grid<float>* stillness, int frames, BitMask& mask);
  void restart() { running_ = false; }

 private:
  void hold_row(int y, int frames, BitMask& mask);

  bool running_ = false;
  BitMask shown_;
  std::array<BitMask, 3> waited_;  // the bits of each pixel's count of frames in which it wanted to change
  BitMask still_;                  // one row
};

}  // namespace skin
