#include "decide/rule.h"

#include <algorithm>
#include <cmath>

#include "model/log_odds.h"

namespace skin {

Rule::Rule(const Classifier& classifier, const Settings& settings, bool with_context) {
  const bool own_threshold = settings.threshold < 0 || classifier.is_fixed_rule();
  const double needed = logit(own_threshold ? classifier.rgb().threshold(with_context) : settings.threshold);
  const std::optional<double> own_prior = classifier.rgb().prior();
  const double added = own_prior && settings.prior >= 0 ? logit(settings.prior) - logit(*own_prior) : 0;

  // Outweighs any finite score, and leaves kNever below zero.
  constexpr double kDecisive = 1.5 * kLargestScore;
  threshold = static_cast<float>(needed);
  shift = static_cast<Score>(std::lround(std::clamp(added * kScoreUnit, -kDecisive, kDecisive)));
  // No probability exceeds 1, and none exceeds 0 under a prior of 0.
  cut = std::isnan(needed - added) ? INFINITY : static_cast<float>(needed - added);
}

}  // namespace skin
