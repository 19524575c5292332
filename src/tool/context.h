// The exchange with the context network's trainer: log ratios go out, and weights come back.
#pragma once

#include <filesystem>
#include <string>

#include "model/model.h"

namespace skin::tool {

// log(P(colour | skin) / P(colour | non-skin)) for each RGB bin, as little-endian 32-bit floats.
[[nodiscard]] std::string raw_log_ratios(const Model& model);

// From the trainer's .json file, or from a model.
[[nodiscard]] ContextPrior read_context(const std::filesystem::path& path);

}  // namespace skin::tool
