#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "context/network.h"
#include "model/model.h"
#include "score/score.h"
#include "view/colour.h"
#include "view/samples.h"

namespace skin {

// One model and method, as a function of RGB. Classifiers for every colorimetry share it.
class RgbTable {
 public:
  // Throws ModelError if the model lacks what the method needs. For hsv and rgb, `model` is null.
  RgbTable(std::shared_ptr<const Model> model, Method method);

  // Given a `cut`, a score is above to_score(cut) exactly when its unrounded logit is above the cut.
  void score(const Source& rgb, int count, Score* scores, std::optional<float> cut = {}) const;

  [[nodiscard]] Method method() const { return method_; }

  // The model's own, for this method.
  [[nodiscard]] double threshold(bool with_context) const;
  [[nodiscard]] std::optional<double> prior() const;

  // Null unless the method is Bayes and the model has a context prior.
  [[nodiscard]] const Network* network() const { return network_ ? &*network_ : nullptr; }

  // The middle of the colours that pass the model's own threshold, if any does.
  [[nodiscard]] const std::optional<Colour>& typical_skin() const { return typical_skin_; }

 private:
  [[nodiscard]] std::optional<Colour> find_typical_skin() const;

  std::shared_ptr<const Model> model_;
  Method method_;
  std::vector<float> logits_;  // by RGB bin, or by hue and saturation
  std::vector<Score> scores_;
  std::optional<Network> network_;
  std::optional<Colour> typical_skin_;
};

}  // namespace skin
