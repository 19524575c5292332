#pragma once

#include <memory>

#include "model/model.h"
#include "view/frame.h"

namespace skin {

// One model and method, compiled for frames of one colorimetry. It never changes, so threads share it.
class Classifier;

// Takes milliseconds unless someone already holds the same one. Throws ModelError if the model lacks
// what the method needs. The hsv and rgb methods ignore `model`, which may be null.
[[nodiscard]] std::shared_ptr<const Classifier> compile_classifier(const std::shared_ptr<const Model>& model,
                                                                   Method method, const Colorimetry& colorimetry);

}  // namespace skin
