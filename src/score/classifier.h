#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "context/network.h"
#include "model/model.h"
#include "util/span.h"
#include "view/colour.h"
#include "view/frame.h"

namespace skin {

// One model and method, compiled for frames of one colorimetry. It never changes, so threads share it.
class Classifier {
 public:
  Classifier(std::shared_ptr<const Model> model, Method method, const Colorimetry& colorimetry);

  // Scores leave out threshold and prior, which may change on every frame.
  void score(const Frame& frame, int x, int y, int count, float* scores) const;
  void score_rgb(const Pixels& rgb, int count, float* scores) const;

  [[nodiscard]] Method method() const { return method_; }
  [[nodiscard]] bool is_fixed_rule() const { return !model_; }
  [[nodiscard]] const Colorimetry& colorimetry() const { return colorimetry_; }

  // The model's own, for this method.
  [[nodiscard]] double threshold(bool with_context) const;
  [[nodiscard]] std::optional<double> prior() const;

  // Null unless the method is Bayes and the model has a context prior.
  [[nodiscard]] const Network* network() const { return network_ ? &*network_ : nullptr; }

  // The middle of the RGB colours that pass the model's own threshold, if any does.
  [[nodiscard]] const std::optional<Colour>& typical_skin() const { return typical_skin_; }

  // For YUV: the table that score() reads, and the highest score of each chroma in it.
  [[nodiscard]] std::span<const float> yuv_table() const { return yuv_table_; }
  [[nodiscard]] std::span<const float> chroma_peaks() const { return chroma_peaks_; }

 private:
  void build_yuv_table();
  [[nodiscard]] std::optional<Colour> find_typical_skin() const;

  std::shared_ptr<const Model> model_;
  Method method_;
  Colorimetry colorimetry_;
  std::vector<float> table_;  // by RGB bin, or by hue and saturation
  std::vector<float> yuv_table_;
  std::vector<float> chroma_peaks_;
  std::optional<Network> network_;
  std::optional<Colour> typical_skin_;
};

// Takes milliseconds unless someone already holds the same one. Throws ModelError if the model lacks
// what the method needs. The hsv and rgb methods ignore `model`, which may be null.
[[nodiscard]] std::shared_ptr<const Classifier> compile_classifier(const std::shared_ptr<const Model>& model,
                                                                   Method method,
                                                                   const Colorimetry& colorimetry);

}  // namespace skin
