#pragma once

#include "score/score_field.h"
#include "util/bit_mask.h"
#include "util/workers.h"

namespace skin {

// Sets the pixels whose score is above `cut`.
void decide(const ScoreField& field, Score cut, BitMask& mask, Workers& workers);

}  // namespace skin
