#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "view/frame.h"

namespace skin {

// The product of any two coordinates fits an int.
inline constexpr int kLongestSide = 32768;

inline std::optional<std::string> problem_with(Size frame) {
  if (std::min(frame.width, frame.height) >= 1 && std::max(frame.width, frame.height) <= kLongestSide)
    return {};
  return "A frame's sides must be 1 to " + std::to_string(kLongestSide) + " pixels, not " +
         std::to_string(frame.width) + " x " + std::to_string(frame.height);
}

}  // namespace skin
