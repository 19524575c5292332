// Arithmetic on the counts of whole models.
#pragma once

#include <array>

#include "model/model.h"

namespace skin::tool {

// Provenance that `train` writes, and `merge` checks or adds up.
inline constexpr const char* kRecipeKey = "recipe";
inline constexpr const char* kPlainRecipe = "plain";
inline constexpr const char* kImagesKey = "images";

inline auto histograms_of(auto& model) {
  return std::array{&model.rgb.skin, &model.rgb.other, &model.hue_saturation.skin,
                    &model.hue_saturation.other};
}

inline bool has_both_sides(const Model& model) {
  return !model.rgb.skin.empty() && !model.rgb.other.empty();
}

// The two have the same bins.
void add_counts(Model& sum, const Model& more);

// Ts / (Ts + Tn), or one half while a side is missing.
[[nodiscard]] double textbook_prior(const Model& model);

}  // namespace skin::tool
