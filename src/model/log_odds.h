// Turns a model's counts into scores: the logit of the probability that a colour is skin, under the
// model's own prior. Never NaN; minus infinity for a colour never seen as skin.
// Each throws a ModelError that says what is missing if the model cannot serve the method.
#pragma once

#include <cmath>
#include <vector>

#include "model/model.h"

namespace skin {

inline constexpr int kHues = 180;
inline constexpr int kSaturations = 256;

inline double logit(double probability) {
  return std::log(probability / (1 - probability));
}

// One score for each of the model's RGB bins.
[[nodiscard]] std::vector<float> bayes_log_odds(const Model& model);

// One score for each hue and saturation, [kHues][kSaturations].
[[nodiscard]] std::vector<float> backproject_log_odds(const Model& model);
[[nodiscard]] std::vector<float> naive_bayes_log_odds(const Model& model);

}  // namespace skin
