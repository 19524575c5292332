#pragma once

#include <filesystem>
#include <vector>

#include "model/model.h"

namespace skin::tool {

// Gives the plain model that one run over all the shards' data would.
[[nodiscard]] Model merge(const std::vector<std::filesystem::path>& shards);

}  // namespace skin::tool
