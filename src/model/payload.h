// The inside of a .skinmodel file: a Model as a little-endian GVariant.
#pragma once

#include "model/envelope.h"
#include "model/model.h"

namespace skin {

[[nodiscard]] Bytes serialize(const Model& model);

// Checks only what bounds its own time and memory; validate() checks the rest.
[[nodiscard]] Model deserialize(GBytes* payload);

}  // namespace skin
