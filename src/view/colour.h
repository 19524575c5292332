// Linear maps between colour spaces.
#pragma once

#include <array>

#include "view/frame.h"

namespace skin {

using Colour = std::array<float, 3>;

// Each row is three factors and an offset.
struct ColourMap {
  std::array<std::array<float, 4>, 3> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

  [[nodiscard]] static ColourMap scaling(const Colour& gains, const Colour& offsets);
  [[nodiscard]] Colour operator()(const Colour& colour) const;
  [[nodiscard]] ColourMap then(const ColourMap& next) const;
  bool operator==(const ColourMap&) const = default;
};

// Between a frame's 8-bit components and full-range RGB.
[[nodiscard]] ColourMap to_rgb(const Colorimetry& colorimetry);
[[nodiscard]] ColourMap from_rgb(const Colorimetry& colorimetry);

}  // namespace skin
