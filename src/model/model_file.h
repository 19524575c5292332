// Reading and writing .skinmodel files. Every failure is a ModelError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "model/model.h"

namespace skin {

[[nodiscard]] std::vector<uint8_t> encode_model(const Model& model);
[[nodiscard]] Model decode_model(std::span<const uint8_t> bytes);

// Replaces the file atomically.
void save_model(const Model& model, const std::filesystem::path& path);

// Callers that load the same bytes share one Model for as long as any of them holds it.
[[nodiscard]] std::shared_ptr<const Model> load_model(const std::filesystem::path& path);
[[nodiscard]] std::shared_ptr<const Model> default_model();

}  // namespace skin
