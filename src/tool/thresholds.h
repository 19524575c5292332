// Chooses a model's thresholds from histograms alone, so that no image is decoded twice.
#pragma once

#include <array>

#include "model/model.h"

namespace skin::tool {

// Each half of the training data is scored by a model of the other half. If a half lacks a side that
// the whole has, the whole scores itself.
void choose_thresholds(Model& whole, const std::array<Model, 2>& halves);

// For a model without non-skin: the back-projection threshold that keeps nearly all of its own skin.
[[nodiscard]] double threshold_keeping_skin(const Model& model);

}  // namespace skin::tool
