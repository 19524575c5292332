#include "tool/mask.h"

#include <cstring>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

namespace skin::tool {
namespace {

// How far JPEG's ringing usually moves a level.
constexpr int kRinging = 24;

[[noreturn]] void refuse(const std::string& problem) {
  throw std::runtime_error(problem + "; pass --skin-value with the grey level or R,G,B that marks skin");
}

cv::Mat channel(const cv::Mat& pixels, int index) {
  cv::Mat plane;
  cv::extractChannel(pixels, plane, index);
  return plane;
}

cv::Mat as_bgr(const cv::Mat& pixels) {
  if (pixels.channels() == 3) return pixels;
  cv::Mat bgr;
  cv::cvtColor(pixels, bgr, pixels.channels() == 1 ? cv::COLOR_GRAY2BGR : cv::COLOR_BGRA2BGR);
  return bgr;
}

// The largest difference in any of three channels.
cv::Mat distance(const cv::Mat& bgr, cv::InputArray other) {
  cv::Mat difference;
  cv::absdiff(bgr, other, difference);
  return cv::max(cv::Mat(cv::max(channel(difference, 0), channel(difference, 1))), channel(difference, 2));
}

int count_levels(const cv::Mat& grey, int low, int high) {
  return cv::countNonZero(low == high ? grey == low : (grey >= low) & (grey <= high));
}

bool has_transparency(const cv::Mat& pixels) {
  return pixels.channels() == 4 && count_levels(channel(pixels, 3), 0, 254) > 0;
}

bool is_grey(const Picture& mask) {
  if (mask.pixels.channels() == 1) return true;
  const cv::Mat bgr = as_bgr(mask.pixels);
  return cv::norm(bgr, as_bgr(channel(bgr, 1)), cv::NORM_INF) <= (mask.lossy ? kRinging : 0);
}

// White is skin, and grey unlabelled.
cv::Mat from_levels(const cv::Mat& grey, bool lossy) {
  if (lossy) {
    if (cv::countNonZero(grey) > 0 && 4 * count_levels(grey, 64, 191) >= count_levels(grey, 64, 255)) {
      refuse("the JPEG mask is not black and white");
    }
    return grey > 127;
  }
  if (has_skin(grey)) return grey;
  const auto peak = static_cast<int>(cv::norm(grey, cv::NORM_INF));
  if (peak == 1) return grey > 0;
  if (count_levels(grey, kUnlabelled, kUnlabelled) != cv::countNonZero(grey)) {
    refuse("the mask has grey levels up to " + std::to_string(peak) + " and no white");
  }
  return grey;
}

cv::Mat from_value(const Picture& mask, const std::vector<int>& value) {
  if (value.size() != 1 && value.size() != 3)
    throw std::runtime_error("--skin-value takes one number or three");
  const cv::Scalar colour =
      value.size() == 1 ? cv::Scalar::all(value[0]) : cv::Scalar(value[2], value[1], value[0]);
  return distance(as_bgr(mask.pixels), colour) <= (mask.lossy ? 2 * kRinging : 0);
}

// Skin is where the mask is more like the photo than like the backdrop, which ringing does not upset.
// Empty if the mask is not the photo on that backdrop.
cv::Mat from_cutout(const Picture& mask, const cv::Mat& photo, MaskStyle style) {
  const cv::Mat bgr = as_bgr(mask.pixels);
  const cv::Mat to_photo = distance(bgr, photo);
  const cv::Mat to_backdrop = distance(bgr, cv::Scalar::all(style == MaskStyle::kCutoutOnWhite ? 255 : 0));
  const cv::Mat kept = to_backdrop > (mask.lossy ? kRinging : 0);
  const int unexplained = cv::countNonZero(kept & (to_photo > kRinging));
  if (4 * unexplained > cv::countNonZero(kept)) return {};
  return kept & (to_photo < to_backdrop);
}

// One colour on black, as a palette gives. Empty if there are more.
cv::Mat from_flat_colour(const cv::Mat& bgr) {
  cv::Mat painted = distance(bgr, cv::Scalar::all(0)) > 0;
  return cv::countNonZero(painted & (distance(bgr, cv::mean(bgr, painted)) > 0)) == 0 ? painted : cv::Mat();
}

Labels from_colours(const Picture& mask, const cv::Mat& photo) {
  if (const cv::Mat painted = from_flat_colour(as_bgr(mask.pixels)); !painted.empty()) {
    return {painted, MaskStyle::kWhite};
  }
  // The wrong backdrop passes for skin, so the true one leaves the least.
  Labels best;
  int least = photo.rows * photo.cols;
  for (const MaskStyle style : {MaskStyle::kCutoutOnBlack, MaskStyle::kCutoutOnWhite}) {
    const cv::Mat skin = from_cutout(mask, photo, style);
    if (skin.empty() || cv::countNonZero(skin) >= least) continue;
    least = cv::countNonZero(skin);
    best = {skin, style};
  }
  if (best.pixels.empty())
    refuse("the mask has several colours, and is not the photo cut out on black or white");
  return best;
}

Labels from_alpha(const Picture& mask, MaskStyle style) {
  if (mask.pixels.channels() != 4)
    throw std::runtime_error("the mask has no alpha channel; check --mask-style");
  const cv::Mat alpha = channel(mask.pixels, 3);
  return {style == MaskStyle::kOpaque ? alpha > 127 : alpha <= 127, style};
}

Labels from_grey(const Picture& mask, MaskStyle style) {
  const cv::Mat grey = mask.pixels.channels() == 1 ? mask.pixels : channel(mask.pixels, 1);
  const cv::Mat white = from_levels(grey, mask.lossy);
  return {style == MaskStyle::kBlack ? ~white : white, style};
}

Labels guess(const Picture& mask, const cv::Mat& photo) {
  if (has_transparency(mask.pixels)) {
    Labels labels = from_alpha(mask, MaskStyle::kOpaque);
    const cv::Mat green = channel(mask.pixels, 1);
    const int opaque = cv::countNonZero(labels.pixels);
    const int black = cv::countNonZero(labels.pixels & (green == 0));
    const int white = cv::countNonZero(labels.pixels & (green == 255));
    if (std::min(black, white) > 0 && 2 * (black + white) > opaque) {
      throw std::runtime_error(
          "the mask has black, white and transparency; pass --mask-style white, black or opaque");
    }
    return labels;
  }
  if (!is_grey(mask)) return from_colours(mask, photo);

  Labels labels = from_grey(mask, MaskStyle::kWhite);
  const int white = count_levels(labels.pixels, kSkin, kSkin);
  const int unlabelled = count_levels(labels.pixels, kUnlabelled, kUnlabelled);
  if (cv::countNonZero(labels.pixels) - white - unlabelled > white) {
    throw std::runtime_error(
        "the mask has more grey than white; pass --mask-style white to leave grey unlabelled, or "
        "--skin-value");
  }
  return labels;
}

}  // namespace

bool has_skin(const cv::Mat& labels) {
  return std::memchr(labels.data, kSkin, labels.total()) != nullptr;
}

Labels labels_from_mask(const Picture& mask, const cv::Mat& photo, const MaskOptions& options) {
  if (!options.skin_value.empty()) return {from_value(mask, options.skin_value)};
  switch (options.style) {
    case MaskStyle::kAuto:
      return guess(mask, photo);
    case MaskStyle::kWhite:
    case MaskStyle::kBlack:
      if (!is_grey(mask)) refuse("the mask is in colour");
      return from_grey(mask, options.style);
    case MaskStyle::kOpaque:
    case MaskStyle::kTransparent:
      return from_alpha(mask, options.style);
    case MaskStyle::kCutoutOnBlack:
    case MaskStyle::kCutoutOnWhite:
      break;
  }
  const cv::Mat skin = from_cutout(mask, photo, options.style);
  if (skin.empty())
    throw std::runtime_error("the mask is not the photo cut out on that backdrop; check --mask-style");
  return {skin, options.style};
}

}  // namespace skin::tool
