#pragma once

#include <array>
#include <vector>

#include "util/bit_mask.h"
#include "util/workers.h"
#include "view/motion.h"

namespace skin {

// Where the picture holds still, a pixel changes only once the new decision has stood for some frames in a
// row. Where it moves, the new decision shows at once, so nothing trails.
class Debounce {
 public:
  static constexpr int kMostFrames = 7;

  // `stillness` is null for a frame that stands alone.
  void hold_steady(const Stillness* stillness, int frames, BitMask& mask, Workers& workers);
  void restart() { running_ = false; }

 private:
  void hold_rows(const Stillness& stillness, int frames, int begin, int end, BitMask& mask);
  bool hold_row(int y, const uint64_t* still, int frames, BitMask& mask);

  bool running_ = false;
  BitMask shown_;
  std::array<BitMask, 3> waited_;  // the bits of each pixel's count of frames in which it wanted to change
  std::vector<uint8_t> waiting_;   // whether any pixel of a row has a count
};

}  // namespace skin
