#pragma once

#include <filesystem>
#include <string>

#include "model/model.h"

namespace skin::tool {

// A back-projection model from a cv::calcHist histogram that cv::FileStorage saved: hue 0 to 180 down,
// saturation 0 to 256 across. `name` may be empty if the file holds one matrix.
[[nodiscard]] Model import_histogram(const std::filesystem::path& path, const std::string& name);

}  // namespace skin::tool
