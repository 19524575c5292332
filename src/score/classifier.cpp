#include "score/classifier.h"

#include <algorithm>
#include <utility>

#include "score/score_kernels.h"
#include "util/shared_cache.h"
#include "view/sample_kernels.h"

namespace skin {

Classifier::Classifier(std::shared_ptr<const RgbTable> rgb, const Colorimetry& colorimetry)
    : rgb_(std::move(rgb)) {
  if (colorimetry.yuv) build_yuv_table(colorimetry);
}

void Classifier::score(const Source& source, int count, Score* scores, std::optional<float> cut) const {
  if (yuv_table_.empty()) return rgb_->score(source, count, scores, cut);
  SpanBuffer<uint32_t> entries;
  locate_yuv(source, count, entries.data());
  look_up(yuv_table_.data(), entries.data(), count, scores);
}

// Each entry is the score of the colour in the middle of its step.
void Classifier::build_yuv_table(const Colorimetry& colorimetry) {
  constexpr float kLumaStep = 1 << kLumaShift;
  constexpr float kChromaStep = 1 << kChromaShift;
  const ColourMap rgb_of_steps =
      ColourMap::scaling({kLumaStep, kChromaStep, kChromaStep},
                         {(kLumaStep - 1) / 2, (kChromaStep - 1) / 2, (kChromaStep - 1) / 2})
          .then(to_rgb(colorimetry));
  yuv_table_.resize(size_t{kChromaSteps} * kChromaSteps * kLumaSteps);
  chroma_peaks_.resize(size_t{kChromaSteps} * kChromaSteps);
  PixelBuffer steps{};
  PixelBuffer rgb{};
  for (int y = 0; y < kLumaSteps; ++y) steps.components[0][y] = y;
  for (size_t chroma = 0; chroma < chroma_peaks_.size(); ++chroma) {
    std::fill_n(steps.components[1].begin(), kLumaSteps, chroma % kChromaSteps);
    std::fill_n(steps.components[2].begin(), kLumaSteps, chroma / kChromaSteps);
    const std::span scores(&yuv_table_[chroma * kLumaSteps], kLumaSteps);
    map_colours(rgb_of_steps, steps.view(), kLumaSteps, rgb.data());
    rgb_->score(source_of(rgb.view()), kLumaSteps, scores.data());
    chroma_peaks_[chroma] = std::ranges::max(scores);
  }
}

std::shared_ptr<const Classifier> compile_classifier(const std::shared_ptr<const Model>& model, Method method,
                                                     const Colorimetry& colorimetry) {
  // Each value keeps alive what its key points to, so an address cannot come to mean another.
  static SharedCache<std::pair<const Model*, Method>, RgbTable> tables;
  static SharedCache<std::pair<const RgbTable*, Colorimetry>, Classifier> classifiers;
  const auto used = is_fixed_rule(method) ? nullptr : model;
  const auto rgb =
      tables.get({used.get(), method}, [&] { return std::make_shared<const RgbTable>(used, method); });
  return classifiers.get({rgb.get(), colorimetry},
                         [&] { return std::make_shared<const Classifier>(rgb, colorimetry); });
}

}  // namespace skin
