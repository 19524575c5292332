#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>

#include "view/frame.h"

namespace skin::tool {

struct Picture {
  cv::Mat pixels;       // as stored, 8 bits
  int orientation = 1;  // EXIF's: 1 is upright, and 5 to 8 swap width and height
  bool lossy = false;

  [[nodiscard]] cv::Mat upright() const;
};

inline Frame frame_of(const cv::Mat& pixels, const PixelFormat& format) {
  return {format, {pixels.cols, pixels.rows}, {pixels.data}, {static_cast<ptrdiff_t>(pixels.step)}};
}

// Three channels, BGR.
[[nodiscard]] Picture read_photo(const std::filesystem::path& path);

// Grey, BGR or BGRA. 16-bit values that would fit in 8 bits are labels, and keep their value.
[[nodiscard]] Picture read_mask(const std::filesystem::path& path);

[[nodiscard]] std::string encode_png(const cv::Mat& pixels);

[[nodiscard]] bool has_picture_extension(const std::filesystem::path& path);

}  // namespace skin::tool
