#pragma once

#include <span>
#include <vector>

#include "view/frame.h"
#include "view/motion.h"

namespace skin {

// Spreads the network's work: it looks at once at the blocks of a thumbnail that move, and at the others in
// turn.
class Schedule {
 public:
  static constexpr int kBlock = 16;  // pixels a side

  struct Stretch {
    int begin;
    int end;
  };

  // Each block is due at least once in `period` frames. With `stillness` null, all are, and the turns start
  // afresh.
  void plan(Size thumbnail, const Stillness* stillness, int period);

  // The pixels of a row that are due.
  [[nodiscard]] std::span<const Stretch> due(int y) const { return rows_[y / kBlock]; }

 private:
  std::vector<std::vector<Stretch>> rows_;
  int turn_ = 0;
};

}  // namespace skin
