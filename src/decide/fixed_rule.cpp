#include "decide/fixed_rule.h"

#include "score/score_kernels.h"
#include "util/morphology.h"

namespace skin {

const BitMask& FixedRule::apply(const Frame& frame, const std::shared_ptr<const Classifier>& classifier,
                                Workers& workers) {
  const ColourDecider::Decision passes{to_logit(kOnlyHueFits), passes_};
  if (classifier->rgb().method() == Method::kRgb) {
    decider_.decide(frame, classifier, {{passes}}, workers);
    return passes_;
  }
  decider_.decide(frame, classifier, {{passes, {to_logit(kRuleFails), hue_fits_}}}, workers);
  erode(hue_fits_, hue_fits_around_, workers);
  return passes_ &= hue_fits_around_;
}

}  // namespace skin
