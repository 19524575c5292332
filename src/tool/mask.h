// Turns a mask, in any of the styles that data sets use, into labels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "tool/picture.h"

namespace skin::tool {

// Any other value is unlabelled.
inline constexpr uint8_t kSkin = 255;
inline constexpr uint8_t kNotSkin = 0;
inline constexpr uint8_t kUnlabelled = 128;

enum class MaskStyle { kAuto, kWhite, kBlack, kOpaque, kTransparent, kCutoutOnBlack, kCutoutOnWhite };

struct MaskOptions {
  MaskStyle style = MaskStyle::kAuto;
  std::vector<int> skin_value;  // a grey level or R, G, B; if given, all else is not skin
};

struct Labels {
  cv::Mat pixels;
  MaskStyle style = MaskStyle::kAuto;  // how the mask was read
};

// `labels` is continuous.
[[nodiscard]] bool has_skin(const cv::Mat& labels);

// `photo` has the mask's size. Throws, naming the option to pass, if the mask fits no style.
// With the automatic style, the caller must still check that skin is not the other side.
[[nodiscard]] Labels labels_from_mask(const Picture& mask, const cv::Mat& photo, const MaskOptions& options);

}  // namespace skin::tool
