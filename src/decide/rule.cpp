#include "decide/rule.h"

#include <algorithm>
#include <cmath>

#include "model/log_odds.h"
#include "score/score_field.h"

namespace skin {

Rule::Rule(const Classifier& classifier, const Settings& settings, bool with_context) {
  const bool own_threshold = settings.threshold < 0 || classifier.is_fixed_rule();
  const double needed = logit(own_threshold ? classifier.threshold(with_context) : settings.threshold);
  const std::optional<double> own_prior = classifier.prior();
  const double added = own_prior && settings.prior >= 0 ? logit(settings.prior) - logit(*own_prior) : 0;

  // A prior of 0 or 1 must not meet an infinite score and give NaN.
  constexpr double kCertain = 1e6;
  threshold = static_cast<float>(needed);
  shift = static_cast<float>(std::clamp(added, -kCertain, kCertain));
  // No probability exceeds 1, and none exceeds 0 under a prior of 0.
  cut = std::isnan(needed - added) ? kInfinity : static_cast<float>(needed - added);
}

}  // namespace skin
