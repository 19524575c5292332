// Each returns an SVG document.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tool/segmenter.h"

namespace skin::tool {

// One curve for each JSON report of `evaluate`, labelled with the file's name.
[[nodiscard]] std::string plot_roc(const std::vector<std::filesystem::path>& reports);

[[nodiscard]] std::string plot_histogram(const std::filesystem::path& model);

// The colours that are called skin, without regard to their surroundings.
[[nodiscard]] std::string plot_region(DetectorOptions options);

}  // namespace skin::tool
