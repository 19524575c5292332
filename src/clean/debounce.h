#pragma once

#include <array>
#include <optional>

#include "util/bit_mask.h"
#include "util/grid.h"

namespace skin {

// Where the picture holds still, a pixel changes only once the new decision has stood for some frames in a
// row. Where it moves, the new decision shows at once, so nothing trails.
class Debounce {
 public:
  static constexpr int kMostFrames = 7;

  // `stillness` is null for a frame that stands alone. `cut` is the one that `mask` was decided by.
  void hold_steady(const Grid<float>* stillness, float cut, int frames, BitMask& mask);
  void restart() { last_cut_.reset(); }

 private:
  void hold_row(int y, int frames, BitMask& mask);

  std::optional<float> last_cut_;
  BitMask shown_;
  std::array<BitMask, 3> waited_;  // the bits of each pixel's count of frames in which it wanted to change
  BitMask still_;                  // one row
};

}  // namespace skin
