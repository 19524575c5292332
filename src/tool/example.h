// Skin from a picture that has no mask.
#pragma once

#include <filesystem>
#include <vector>

#include "tool/dataset.h"

namespace skin::tool {

// Skin is what lies in both; one that is empty excludes nothing.
struct Selection {
  std::vector<int> hsv_range;  // the low H, S, V, then the high; a low hue above the high one wraps
  std::vector<int> rect;       // x, y, width, height, in the picture as a viewer shows it
};

// All that is not selected is unlabelled.
[[nodiscard]] Sample read_example(const std::filesystem::path& path, const Selection& selection);

}  // namespace skin::tool
