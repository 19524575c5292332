#pragma once

#include <optional>

#include "score/score_field.h"
#include "util/bit_mask.h"
#include "util/grid.h"
#include "util/workers.h"

namespace skin {

// Where the picture holds still, a pixel changes its mind only once its score is a margin past the cut.
// Where it moves, the new decision stands, so nothing trails.
class Hysteresis {
 public:
  // `stillness` is null for a frame that stands alone.
  void hold_steady(const ScoreField& field, float cut, float margin, const Grid<float>* stillness,
                   BitMask& mask, Workers& workers);
  void restart() { previous_cut_.reset(); }

 private:
  BitMask previous_;
  std::optional<float> previous_cut_;
};

}  // namespace skin
