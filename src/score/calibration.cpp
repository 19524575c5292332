#include "score/calibration.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "view/reader.h"

namespace skin {
namespace {

// Added to each component before it is scaled, so that one near zero can be raised.
constexpr float kFloor = 8;

// Skin differs this much from the typical with no cast to blame, as a distance between log gains.
constexpr float kNaturalTint = 0.12F;

// A sample darker than this share of the typical is brightened towards it, within limits.
constexpr float kDimmestShare = 0.75F;
constexpr float kMostBrightening = 2.5F;

// The rest of a body varies more than any one patch of it.
constexpr float kLeastSpread = 0.035F;
constexpr float kSpreadsToOneDeviation = 3.2F;
constexpr float kShadingToOneDeviation = 0.6F;

float median(std::vector<float> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

// To two colour balances and a brightness, each relative to `mean` and 0 there. Shading changes only the
// last.
ColourMap relative_to(const Colour& mean) {
  const Colour gains{1 / (mean[0] + kFloor), 1 / (mean[1] + kFloor), 1 / (mean[2] + kFloor)};
  constexpr float kThird = 1.F / 3;
  return ColourMap::scaling(gains, {-mean[0] * gains[0], -mean[1] * gains[1], -mean[2] * gains[2]})
      .then({{{{0.7F, 0, -0.7F, 0}, {-0.7F, 1.4F, -0.7F, 0}, {kThird, kThird, kThird, 0}}}});
}

ColourMap correct_light(const Colour& seen, const Colour& typical) {
  Colour tint{};
  for (int c = 0; c < 3; ++c) tint[c] = std::log((typical[c] + kFloor) / (seen[c] + kFloor));
  const float exposure = (tint[0] + tint[1] + tint[2]) / 3;
  for (float& part : tint) part -= exposure;
  const float cast_share = 1 - kNaturalTint / std::max(kNaturalTint, std::hypot(tint[0], tint[1], tint[2]));
  const float brightening = std::clamp(kDimmestShare * std::exp(exposure), 1.F, kMostBrightening);
  Colour gains{};
  Colour offsets{};
  for (int c = 0; c < 3; ++c) {
    gains[c] = brightening * std::exp(cast_share * tint[c]);
    offsets[c] = (gains[c] - 1) * kFloor;
  }
  return ColourMap::scaling(gains, offsets);
}

}  // namespace

void SkinSample::move_towards(const SkinSample& other, float fraction) {
  for (int c = 0; c < 3; ++c) mean[c] = std::lerp(mean[c], other.mean[c], fraction);
  for (int c = 0; c < 2; ++c) spread[c] = std::lerp(spread[c], other.spread[c], fraction);
}

std::optional<SkinSample> sample_skin(const Frame& frame, std::span<const Point> points) {
  if (points.empty()) return std::nullopt;
  PixelBuffer scratch;
  std::array<std::vector<float>, 3> components;
  for (const Point& point : points) {
    const Pixels rgb = read_rgb(frame, point.x & ~1, point.y, 1, scratch);
    for (int c = 0; c < 3; ++c) components[c].push_back(*rgb[c]);
  }
  SkinSample sample{.mean = {median(components[0]), median(components[1]), median(components[2])}};
  const ColourMap relative = relative_to(sample.mean);
  for (int balance = 0; balance < 2; ++balance) {
    std::vector<float> distances(points.size());
    for (size_t i = 0; i < points.size(); ++i) {
      distances[i] = std::abs(relative({components[0][i], components[1][i], components[2][i]})[balance]);
    }
    sample.spread[balance] = median(distances);
  }
  return sample;
}

Calibration calibrate(const SkinSample& sample, const Colour& typical_skin) {
  const auto per_deviation = [](float spread) {
    return 1 / (kSpreadsToOneDeviation * std::hypot(spread, kLeastSpread));
  };
  const Colour scales{per_deviation(sample.spread[0]), per_deviation(sample.spread[1]),
                      1 / kShadingToOneDeviation};
  return {correct_light(sample.mean, typical_skin),
          relative_to(sample.mean).then(ColourMap::scaling(scales, {}))};
}

}  // namespace skin
