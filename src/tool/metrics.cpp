#include "tool/metrics.h"

#include <algorithm>
#include <cmath>

#include "tool/mask.h"

namespace skin::tool {
namespace {

double ratio(uint64_t part, uint64_t whole) {
  return whole == 0 ? NAN : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

Confusion& Confusion::operator+=(const Confusion& more) {
  hits += more.hits;
  false_positives += more.false_positives;
  skin += more.skin;
  other += more.other;
  return *this;
}

double Confusion::detection_rate() const {
  return ratio(hits, skin);
}

double Confusion::false_positive_rate() const {
  return ratio(false_positives, other);
}

double Confusion::precision() const {
  return skin == 0 || other == 0 ? NAN : ratio(hits, hits + false_positives);
}

double Confusion::f1() const {
  return skin == 0 ? NAN : ratio(2 * hits, hits + false_positives + skin);
}

double Confusion::error_rate() const {
  return ratio(skin - hits + false_positives, std::max<uint64_t>(1, skin + other));
}

LevelCounts::LevelCounts(const cv::Mat& levels, const cv::Mat& labels) {
  for (int y = 0; y < levels.rows; ++y) {
    const uint8_t* level = levels.ptr(y);
    const uint8_t* label = labels.ptr(y);
    for (int x = 0; x < levels.cols; ++x) {
      if (label[x] == kSkin) ++skin_[level[x]];
      if (label[x] == kNotSkin) ++other_[level[x]];
    }
  }
}

LevelCounts& LevelCounts::operator+=(const LevelCounts& more) {
  std::ranges::transform(skin_, more.skin_, skin_.begin(), std::plus());
  std::ranges::transform(other_, more.other_, other_.begin(), std::plus());
  return *this;
}

Confusion LevelCounts::above(int level) const {
  Confusion sum;
  for (int at = 0; at < 256; ++at) {
    sum += {at > level ? skin_[at] : 0, at > level ? other_[at] : 0, skin_[at], other_[at]};
  }
  return sum;
}

double LevelCounts::roc_area() const {
  double area = 0;
  for (int level = 0; level < 256; ++level) {
    const Confusion loose = above(level - 1);
    const Confusion strict = above(level);
    area += (loose.false_positive_rate() - strict.false_positive_rate()) *
            (loose.detection_rate() + strict.detection_rate()) / 2;
  }
  return area;
}

}  // namespace skin::tool
