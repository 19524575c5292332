#pragma once

#include <filesystem>
#include <functional>

#include "tool/dataset.h"

namespace skin::tool {

// Reads rows of B G R label, with 1 for skin and 2 for not, as in the UCI Skin Segmentation data set.
// Hands them over in batches, each a picture one pixel wide.
void read_pixel_list(const std::filesystem::path& path, const std::function<void(const Sample&)>& take);

}  // namespace skin::tool
