#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "score/rgb_table.h"
#include "view/frame.h"

namespace skin {

// One model and method, compiled for frames of one colorimetry. It never changes, so threads share it.
class Classifier {
 public:
  Classifier(std::shared_ptr<const RgbTable> rgb, const Colorimetry& colorimetry);

  // Scores leave out threshold and prior, which may change on every frame. For `cut`, see RgbTable::score().
  void score(const Source& source, int count, Score* scores, std::optional<float> cut = {}) const;

  [[nodiscard]] const RgbTable& rgb() const { return *rgb_; }
  [[nodiscard]] bool is_fixed_rule() const { return skin::is_fixed_rule(rgb_->method()); }

  // For YUV: the table that score() reads, and the highest score of each chroma in it.
  [[nodiscard]] std::span<const Score> yuv_table() const { return yuv_table_; }
  [[nodiscard]] std::span<const Score> chroma_peaks() const { return chroma_peaks_; }

 private:
  void build_yuv_table(const Colorimetry& colorimetry);

  std::shared_ptr<const RgbTable> rgb_;
  std::vector<Score> yuv_table_;
  std::vector<Score> chroma_peaks_;
};

// Takes milliseconds unless someone already holds the same one. Throws ModelError if the model lacks
// what the method needs. The hsv and rgb methods ignore `model`, which may be null.
[[nodiscard]] std::shared_ptr<const Classifier> compile_classifier(const std::shared_ptr<const Model>& model,
                                                                   Method method,
                                                                   const Colorimetry& colorimetry);

}  // namespace skin
