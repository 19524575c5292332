#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace skin {

// The logit of the probability of skin, in fixed point: twice as many fit a vector or a cache as floats
// would.
using Score = int16_t;

inline constexpr int kScoreBits = 8;  // after the binary point
inline constexpr int kScoreUnit = 1 << kScoreBits;
inline constexpr Score kLargestScore = 64 * kScoreUnit;  // either way, apart from the two infinities
inline constexpr Score kNever = INT16_MIN;
inline constexpr Score kAlways = INT16_MAX;

// Rounds to the nearest, so it keeps the order of any two logits or makes them equal.
inline Score to_score(float logit) {
  if (std::isinf(logit)) return logit > 0 ? kAlways : kNever;
  const float raised = std::clamp<float>(logit * kScoreUnit, -kLargestScore, kLargestScore) + kLargestScore;
  return static_cast<Score>(static_cast<int>(2 * raised + 1) / 2 - kLargestScore);
}

inline float to_logit(int score) {
  return static_cast<float>(score) / kScoreUnit;
}

}  // namespace skin
