// An evaluation, for programs and for people.
#pragma once

#include <string>

#include "tool/evaluate.h"

namespace skin::tool {

[[nodiscard]] std::string report_json(const Evaluation& evaluation, const DetectorOptions& detector);
[[nodiscard]] std::string report_table(const Evaluation& evaluation);

}  // namespace skin::tool
