// Learns one person's skin under one light from a sample of it.
#pragma once

#include <optional>
#include <span>

#include "view/colour.h"
#include "view/frame.h"

namespace skin {

// A sample's mean RGB, and how much its two colour balances vary apart from shading.
struct SkinSample {
  Colour mean{};
  std::array<float, 2> spread{};

  void move_towards(const SkinSample& other, float fraction);
};

// Both maps start from RGB.
struct Calibration {
  // What a colour at the sample's mean adds to its score, and the most that an unlike one loses.
  static constexpr float kReward = 1.5F;
  static constexpr float kPenalty = 2.5F;

  ColourMap correction;     // undoes the light, so that the model sees skin as it knows it
  ColourMap to_deviations;  // from the sample
};

// Ignores a minority of other colours, such as eyes or background. Empty if there are no points.
[[nodiscard]] std::optional<SkinSample> sample_skin(const Frame& frame, std::span<const Point> points);

[[nodiscard]] Calibration calibrate(const SkinSample& sample, const Colour& typical_skin);

}  // namespace skin
