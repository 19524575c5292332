// Kernels work on spans of a row, short enough for their buffers to stay in the first-level cache.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace skin {

inline constexpr int kSpan = 1024;  // the most pixels in a span

// Unless it says otherwise, a kernel reads and writes whole vectors, up to this many items past its count.
inline constexpr int kSlack = 64;

template <class T, int kItemsPerPixel = 1>
struct alignas(64) SpanBuffer : std::array<T, size_t{kSpan + kSlack} * kItemsPerPixel> {};

// The three components of a run of pixels, a byte each.
using Pixels = std::array<const uint8_t*, 3>;
using MutablePixels = std::array<uint8_t*, 3>;

struct PixelBuffer {
  std::array<SpanBuffer<uint8_t>, 3> components;

  [[nodiscard]] MutablePixels data() {
    return {components[0].data(), components[1].data(), components[2].data()};
  }
  [[nodiscard]] Pixels view() const {
    return {components[0].data(), components[1].data(), components[2].data()};
  }
};

constexpr int divide_up(int value, int divisor) {
  return (value + divisor - 1) / divisor;
}

// Calls visit(x, count) for each span from `begin` to `end`.
template <class Visit>
void for_each_span(int begin, int end, const Visit& visit) {
  for (int x = begin; x < end; x += kSpan) visit(x, std::min(kSpan, end - x));
}

}  // namespace skin
