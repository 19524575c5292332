#pragma once

#include <memory>
#include <vector>

#include "score/classifier.h"
#include "score/score_field.h"
#include "util/bit_mask.h"
#include "util/workers.h"

namespace skin {

// Sets the pixels whose score is above `cut`.
void decide(const ScoreField& field, Score cut, BitMask& mask, Workers& workers);

// Decides by colour alone, against a logit. For RGB no rounding comes into it. Where pixels share their
// chroma it is several times faster than decide(), with the same result.
class ColourDecider {
 public:
  void decide(const Frame& frame, const std::shared_ptr<const Classifier>& classifier, float cut,
              BitMask& mask, Workers& workers);

 private:
  void find_skin_lumas();
  void decide_rows(const Frame& frame, int top, int bottom, BitMask& mask) const;

  std::shared_ptr<const Classifier> classifier_;
  Score cut_ = 0;
  std::vector<uint64_t> skin_lumas_;  // see look_up_decisions()
};

}  // namespace skin
