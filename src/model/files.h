// Whole files. Failures are std::runtime_errors that give the cause; see naming_file() for the path.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <vector>

namespace skin {

// A FIFO or a device could block for ever.
void require_regular_file(const std::filesystem::path& path);

[[nodiscard]] std::vector<uint8_t> read_file(const std::filesystem::path& path, uintmax_t max_bytes);

// The old file stays whole until the new one is.
void replace_file(const std::filesystem::path& path, std::span<const uint8_t> bytes);

// Calls `work`, and puts the path before the message of anything that it throws.
template <class Error = std::runtime_error, class Work>
auto naming_file(const std::filesystem::path& path, const Work& work) {
  try {
    return work();
  } catch (const std::exception& error) {
    throw Error(path.string() + ": " + error.what());
  }
}

}  // namespace skin
