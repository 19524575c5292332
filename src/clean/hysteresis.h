#pragma once

#include "score/score_field.h"
#include "util/bit_mask.h"
#include "util/grid.h"
#include "util/workers.h"

namespace skin {

// Where the picture holds still, a pixel changes its mind only once its score is `margin` past the cut.
// Where it moves, the new decision stands, so nothing trails.
void hold_steady(const ScoreField& field, float cut, float margin, const Grid<float>& stillness,
                 const BitMask& previous, BitMask& mask, Workers& workers);

}  // namespace skin
