// A picture in someone else's memory, described well enough to read it in place.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace skin {

struct Size {
  int width = 0;
  int height = 0;
  bool operator==(const Size&) const = default;
};

struct Point {
  int x = 0;
  int y = 0;
  bool operator==(const Point&) const = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  bool operator==(const Rect&) const = default;

  [[nodiscard]] bool contains(Point point) const {
    return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
  }

  // What both cover, which may have no width or height.
  Rect operator&(const Rect& other) const {
    const int left = std::max(x, other.x);
    const int top = std::max(y, other.y);
    return {left, top, std::max(0, std::min(x + width, other.x + other.width) - left),
            std::max(0, std::min(y + height, other.y + other.height) - top)};
  }
};

// What a frame's three components mean. RGB is always full range.
struct Colorimetry {
  bool yuv = false;
  bool full_range = true;
  double kr = 0;  // the weights of red and blue in luma
  double kb = 0;
  auto operator<=>(const Colorimetry&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

// Where one component's samples lie.
struct Component {
  int plane = 0;
  int offset = 0;   // bytes from the start of a row to the first sample
  int step = 1;     // bytes between samples: 1 to 4
  int x_shift = 0;  // subsampling: 0 or 1
  int y_shift = 0;
  bool operator==(const Component&) const = default;
};

inline constexpr int kAlpha = 3;  // among the components

struct PixelFormat {
  Colorimetry colorimetry;
  int depth = 8;  // 8, or 10 in little-endian 16-bit words
  int shift = 0;  // unused low bits in such a word
  int count = 3;  // 1: grey (luma alone); 3: R, G, B or Y, U, V; 4: with alpha last
  std::array<Component, 4> components{};
  bool operator==(const PixelFormat&) const = default;
};

struct Frame {
  PixelFormat format;
  Size size;
  std::array<uint8_t*, 4> planes{};
  std::array<ptrdiff_t, 4> strides{};

  [[nodiscard]] uint8_t* row(int plane, int y) const { return planes[plane] + y * strides[plane]; }
};

// Three bytes a pixel in OpenCV's order, and one byte of full-range grey.
inline constexpr PixelFormat kBgr{.colorimetry = {}, .components = {{{0, 2, 3}, {0, 1, 3}, {0, 0, 3}}}};
inline constexpr PixelFormat kGrey{.colorimetry = {.yuv = true}, .count = 1};

}  // namespace skin
