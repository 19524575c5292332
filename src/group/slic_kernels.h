// Vector kernels of SLIC (Achanta et al., 2012).
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "util/span.h"

namespace skin {

// L, a, b, and x and y scaled by compactness over size, so that plain distance is SLIC's.
inline constexpr int kCoordinates = 5;

struct Centre {
  std::array<float, kCoordinates> position{};
  int32_t label = 0;
};

// CIELAB from sRGB, within 2 units.
void to_lab(const Pixels& rgb, int count, const std::array<float*, 3>& lab);

// Labels each point with the nearest centre, or the first of several.
void find_nearest(std::span<const Centre> centres, const std::array<const float*, kCoordinates>& points,
                  int count, int32_t* labels);

}  // namespace skin
