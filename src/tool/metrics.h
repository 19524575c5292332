// Measures of a detector against labels. One that the data leaves undefined is NaN.
#pragma once

#include <array>
#include <cstdint>
#include <opencv2/core/mat.hpp>

namespace skin::tool {

struct Confusion {
  uint64_t hits = 0;
  uint64_t false_positives = 0;
  uint64_t skin = 0;
  uint64_t other = 0;

  Confusion& operator+=(const Confusion& more);
  [[nodiscard]] double detection_rate() const;
  [[nodiscard]] double false_positive_rate() const;
  [[nodiscard]] double precision() const;
  [[nodiscard]] double f1() const;
  [[nodiscard]] double error_rate() const;  // 0 if nothing is labelled
};

// How many pixels of each label got each level of a grey picture.
class LevelCounts {
 public:
  LevelCounts() = default;
  LevelCounts(const cv::Mat& levels, const cv::Mat& labels);
  LevelCounts& operator+=(const LevelCounts& more);

  // The result of calling skin all that is above `level`.
  [[nodiscard]] Confusion above(int level) const;
  [[nodiscard]] double roc_area() const;

 private:
  std::array<uint64_t, 256> skin_{};
  std::array<uint64_t, 256> other_{};
};

}  // namespace skin::tool
