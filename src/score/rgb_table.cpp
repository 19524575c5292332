#include "score/rgb_table.h"

#include <algorithm>
#include <utility>

#include "model/log_odds.h"
#include "score/score_kernels.h"

namespace skin {

RgbTable::RgbTable(std::shared_ptr<const Model> model, Method method)
    : model_(std::move(model)), method_(method) {
  if (method == Method::kBayes) logits_ = bayes_log_odds(*model_);
  if (method == Method::kBackproject) logits_ = backproject_log_odds(*model_);
  if (method == Method::kNaiveBayes) logits_ = naive_bayes_log_odds(*model_);
  if (method == Method::kBayes && model_->context) network_.emplace(*model_->context);
  scores_.resize(logits_.size());
  std::ranges::transform(logits_, scores_.begin(), to_score);
  typical_skin_ = find_typical_skin();
}

void RgbTable::score(const Source& rgb, int count, Score* scores, std::optional<float> cut) const {
  if (method_ == Method::kHsv) return apply_hsv_rule(rgb, count, scores);
  if (method_ == Method::kRgb) return apply_rgb_rule(rgb, count, scores);
  SpanBuffer<uint32_t> entries;
  if (method_ == Method::kBayes) {
    locate_rgb(model_->bins, rgb, count, entries.data());
  } else {
    locate_hue_saturation(rgb, count, entries.data());
  }
  look_up(scores_.data(), entries.data(), count, scores);
  if (cut) break_ties(logits_.data(), entries.data(), *cut, count, scores);
}

double RgbTable::threshold(bool with_context) const {
  if (method_ == Method::kBayes) {
    return with_context && model_->context ? model_->context->threshold : model_->bayes_threshold;
  }
  if (method_ == Method::kBackproject) return model_->backproject_threshold;
  if (method_ == Method::kNaiveBayes) return model_->naive_bayes_threshold;
  return 0.5;
}

std::optional<double> RgbTable::prior() const {
  if (method_ == Method::kBayes || method_ == Method::kNaiveBayes) return model_->prior;
  return std::nullopt;
}

std::optional<Colour> RgbTable::find_typical_skin() const {
  constexpr int kStep = 8;
  constexpr int kSteps = 256 / kStep;
  const Score cut = to_score(static_cast<float>(logit(threshold(false))));
  PixelBuffer rgb{};
  SpanBuffer<Score> scores;
  for (int i = 0; i < kSteps * kSteps; ++i) {
    rgb.components[1][i] = i / kSteps * kStep + kStep / 2;
    rgb.components[2][i] = i % kSteps * kStep + kStep / 2;
  }
  Colour sum{};
  float passed = 0;
  for (int red = kStep / 2; red < 256; red += kStep) {
    rgb.components[0].fill(red);
    score(source_of(rgb.view()), kSteps * kSteps, scores.data());
    for (int i = 0; i < kSteps * kSteps; ++i) {
      if (scores[i] <= cut) continue;
      for (int c = 0; c < 3; ++c) sum[c] += static_cast<float>(rgb.components[c][i]);
      ++passed;
    }
  }
  if (passed == 0) return std::nullopt;
  return Colour{sum[0] / passed, sum[1] / passed, sum[2] / passed};
}

}  // namespace skin
