#include "depth/hand_extractor.h"

#include <algorithm>
#include <cmath>

#include "util/mask_bytes.h"

namespace skin {
namespace {

constexpr int kLargestStep = 50;  // millimetres between neighbouring samples of one surface

// A face's surface may go on down the neck and chest.
constexpr double kShareInFaceBox = 1.0 / 3;

bool is_face(const Surface& surface, std::span<const Rect> faces) {
  return std::ranges::any_of(faces, [&](const Rect& face) {
    const auto in_box = [&](const DepthSample& sample) { return face.contains(sample.pixel); };
    return std::ranges::count_if(surface.samples, in_box) >= kShareInFaceBox * surface.samples.size();
  });
}

bool overlaps(const Surface& surface, const BitMask& mask) {
  return std::ranges::any_of(
      surface.samples, [&](const DepthSample& sample) { return mask.at(sample.pixel.x, sample.pixel.y); });
}

}  // namespace

Findings HandExtractor::process(const Frame& skin, const std::optional<DepthFrame>& depth,
                                std::span<const Rect> faces, const DepthSettings& settings) {
  if (skin.size != skin_.size()) restart();
  pack_mask(skin, skin_);
  hands_.resize(skin.size);
  hands_.clear();

  Findings findings{static_cast<double>(count_pixels(skin_)) / skin.size.width / skin.size.height, {}};
  if (depth && findings.skin_ratio > 0) {
    depth_.view(*depth, skin.size);
    findings.regions = find_hands(faces, settings);
  }
  tracker_.identify(findings.regions);
  return findings;
}

std::vector<Region> HandExtractor::find_hands(std::span<const Rect> faces, const DepthSettings& settings) {
  const auto units = [&](int millimetres) {
    return static_cast<int>(std::min(std::round(millimetres / settings.depth_scale), UINT16_MAX + 1.0));
  };
  const DepthInterval allowed{std::max(1, units(settings.min_depth)), units(settings.max_depth)};
  const int range = units(settings.depth_range);
  const double least_area = settings.min_region_area * skin_.size().width * skin_.size().height;

  blobs_.find(skin_);
  std::vector<Region> hands;
  for (const Surface& surface :
       surfaces_.find(skin_, depth_, {allowed, std::max(1, units(kLargestStep)), least_area})) {
    if (std::ssize(hands) == settings.max_hands) break;
    if (!hands.empty() && (overlaps(surface, hands_) || is_face(surface, faces))) continue;
    const auto [seed, front] = surface.front;
    const DepthInterval depths{std::max(allowed.nearest, front - range),
                               std::min(allowed.furthest, front + range)};
    const Region hand = cutter_.cut(blobs_, depth_, {seed, depths, least_area, settings.cut_forearm}, hands_);
    if (hand.area > 0) hands.push_back(hand);
  }
  return hands;
}

}  // namespace skin
