// The outside of a .skinmodel file: magic, version, checksum and compression.
#pragma once

#include <glib.h>

#include <cstdint>
#include <span>
#include <vector>

#include "model/owned.h"

namespace skin {

using Bytes = Owned<GBytes, g_bytes_unref>;

// Holds the largest model: 256 bins a channel with every bin in use.
inline constexpr size_t kMaxModelBytes = size_t{288} << 20;

[[nodiscard]] std::vector<uint8_t> seal(GBytes* payload);
[[nodiscard]] Bytes unseal(std::span<const uint8_t> file);

}  // namespace skin
