#include "score/classifier.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "model/log_odds.h"
#include "score/score_kernels.h"
#include "util/shared_cache.h"
#include "view/reader.h"
#include "view/sample_kernels.h"

namespace skin {

Classifier::Classifier(std::shared_ptr<const Model> model, Method method, const Colorimetry& colorimetry)
    : model_(std::move(model)), method_(method), colorimetry_(colorimetry) {
  if (method == Method::kBayes) table_ = bayes_log_odds(*model_);
  if (method == Method::kBackproject) table_ = backproject_log_odds(*model_);
  if (method == Method::kNaiveBayes) table_ = naive_bayes_log_odds(*model_);
  if (method == Method::kBayes && model_->context) network_.emplace(*model_->context);
  if (colorimetry.yuv) build_yuv_table();
  typical_skin_ = find_typical_skin();
}

void Classifier::score(const Frame& frame, int x, int y, int count, float* scores) const {
  const ptrdiff_t step = frame.format.components[0].step;
  const bool next_row_gives_slack =
      y + 1 < frame.size.height && frame.strides[0] > 0 && frame.size.width * step >= kPackedSlack;
  if (method_ == Method::kBayes && !colorimetry_.yuv && next_row_gives_slack) {
    return look_up_packed_rgb(table_.data(), model_->bins, frame.format, frame.row(0, y) + x * step, count,
                              scores);
  }
  PixelBuffer scratch;
  const Pixels pixels = read_pixels(frame, x, y, count, scratch);
  if (colorimetry_.yuv) return look_up_yuv(yuv_table_.data(), pixels, count, scores);
  score_rgb(pixels, count, scores);
}

void Classifier::score_rgb(const Pixels& rgb, int count, float* scores) const {
  switch (method_) {
    case Method::kHsv:
      return apply_hsv_rule(rgb, count, scores);
    case Method::kRgb:
      return apply_rgb_rule(rgb, count, scores);
    case Method::kBayes:
      return look_up_rgb(table_.data(), model_->bins, rgb, count, scores);
    case Method::kBackproject:
    case Method::kNaiveBayes:
      return look_up_hue_saturation(table_.data(), rgb, count, scores);
  }
}

double Classifier::threshold(bool with_context) const {
  if (method_ == Method::kBayes) {
    return with_context && model_->context ? model_->context->threshold : model_->bayes_threshold;
  }
  if (method_ == Method::kBackproject) return model_->backproject_threshold;
  if (method_ == Method::kNaiveBayes) return model_->naive_bayes_threshold;
  return 0.5;
}

std::optional<double> Classifier::prior() const {
  if (method_ == Method::kBayes || method_ == Method::kNaiveBayes) return model_->prior;
  return std::nullopt;
}

// Each entry is the score of the colour in the middle of its step.
void Classifier::build_yuv_table() {
  constexpr float kLumaStep = 1 << kLumaShift;
  constexpr float kChromaStep = 1 << kChromaShift;
  const ColourMap rgb_of_steps =
      ColourMap::scaling({kLumaStep, kChromaStep, kChromaStep},
                         {(kLumaStep - 1) / 2, (kChromaStep - 1) / 2, (kChromaStep - 1) / 2})
          .then(to_rgb(colorimetry_));
  yuv_table_.resize(size_t{kChromaSteps} * kChromaSteps * kLumaSteps);
  chroma_peaks_.resize(size_t{kChromaSteps} * kChromaSteps);
  PixelBuffer steps;
  PixelBuffer rgb;
  for (int y = 0; y < kLumaSteps; ++y) steps.components[0][y] = y;
  for (size_t chroma = 0; chroma < chroma_peaks_.size(); ++chroma) {
    std::fill_n(steps.components[1].begin(), kLumaSteps, chroma % kChromaSteps);
    std::fill_n(steps.components[2].begin(), kLumaSteps, chroma / kChromaSteps);
    const std::span scores(&yuv_table_[chroma * kLumaSteps], kLumaSteps);
    map_colours(rgb_of_steps, steps.view(), kLumaSteps, rgb.data());
    score_rgb(rgb.view(), kLumaSteps, scores.data());
    chroma_peaks_[chroma] = std::ranges::max(scores);
  }
}

std::optional<Colour> Classifier::find_typical_skin() const {
  constexpr int kStep = 8;
  constexpr int kSteps = 256 / kStep;
  const double cut = logit(threshold(false));
  PixelBuffer rgb;
  SpanBuffer<float> scores;
  for (int i = 0; i < kSteps * kSteps; ++i) {
    rgb.components[1][i] = i / kSteps * kStep + kStep / 2;
    rgb.components[2][i] = i % kSteps * kStep + kStep / 2;
  }
  Colour sum{};
  float passed = 0;
  for (int red = kStep / 2; red < 256; red += kStep) {
    rgb.components[0].fill(red);
    score_rgb(rgb.view(), kSteps * kSteps, scores.data());
    for (int i = 0; i < kSteps * kSteps; ++i) {
      if (scores[i] <= cut) continue;
      for (int c = 0; c < 3; ++c) sum[c] += static_cast<float>(rgb.components[c][i]);
      ++passed;
    }
  }
  if (passed == 0) return std::nullopt;
  return Colour{sum[0] / passed, sum[1] / passed, sum[2] / passed};
}

std::shared_ptr<const Classifier> compile_classifier(const std::shared_ptr<const Model>& model, Method method,
                                                     const Colorimetry& colorimetry) {
  // A classifier keeps its model alive, so the address cannot come to mean another.
  static SharedCache<std::tuple<const Model*, Method, Colorimetry>, Classifier> cache;
  const auto used = is_fixed_rule(method) ? nullptr : model;
  return cache.get({used.get(), method, colorimetry},
                   [&] { return std::make_shared<const Classifier>(used, method, colorimetry); });
}

}  // namespace skin
