// The rules that every saved or loaded model obeys, so that its users need not check.
#pragma once

#include <cstddef>

#include "model/model.h"

namespace skin {

inline constexpr size_t kMaxContextLayers = 64;
inline constexpr size_t kMaxProvenanceEntries = 256;
inline constexpr double kMaxBlur = 8;

inline void require_valid(bool holds, const char* otherwise) {
  if (!holds) throw ModelError(std::string("invalid model: ") + otherwise);
}

// The numbers of bins alone, which bound the memory that a model takes.
void validate_bins(const Model& model);
void validate_context(const ContextPrior& context);
void validate(const Model& model);

}  // namespace skin
