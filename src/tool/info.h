// What a model holds, for programs and for people.
#pragma once

#include <string>

#include "model/model.h"

namespace skin::tool {

[[nodiscard]] std::string info_json(const Model& model);
[[nodiscard]] std::string info_table(const Model& model);

}  // namespace skin::tool
