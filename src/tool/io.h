// The tool's own inputs and outputs. Errors name the file.
#pragma once

#include <filesystem>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "model/model.h"

namespace skin::tool {

using Json = nlohmann::ordered_json;

// Stands for the compiled-in model wherever a model's path may.
inline constexpr const char* kDefaultModel = "default";

[[nodiscard]] std::shared_ptr<const Model> open_model(const std::filesystem::path& path);

// Throws the cause alone, for naming_file().
[[nodiscard]] Json read_json(const std::filesystem::path& path);
[[nodiscard]] std::string json_text(const Json& json);

// Valid UTF-8 with no control characters.
[[nodiscard]] std::string printable(const std::string& text);

// Replaces the file atomically.
void write_output(const std::filesystem::path& path, std::string_view bytes);

}  // namespace skin::tool
