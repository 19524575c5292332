#include "group/grouping.h"

#include <algorithm>
#include <cmath>

namespace skin {

void GroupedField::score(int x, int y, int count, float* scores) const {
  SpanBuffer<int32_t> labels;
  grouping_.label(x, y, count, labels.data());
  for (int i = 0; i < count; ++i) scores[i] = grouping_.score(labels[i]);
}

int superpixel_size(const Settings& settings, Size frame) {
  constexpr double kUsualCount = 2000;
  constexpr int kSmallest = 4;
  const int usual = static_cast<int>(std::lround(std::sqrt(1.0 * frame.width * frame.height / kUsualCount)));
  return std::max(kSmallest, settings.superpixel_size > 0 ? settings.superpixel_size : usual);
}

void find_borders(const Grouping& grouping, Size size, BitMask& borders) {
  borders.resize(size);
  borders.clear();
  std::vector<int32_t> labels(size.width + kSlack);
  std::vector<int32_t> above(labels.size());
  for (int y = 0; y < size.height; ++y) {
    for_each_span(0, size.width, [&](int x, int count) { grouping.label(x, y, count, &labels[x]); });
    for (int x = 0; x < size.width; ++x) {
      if ((x > 0 && labels[x] != labels[x - 1]) || (y > 0 && labels[x] != above[x])) borders.set(x, y);
    }
    labels.swap(above);
  }
}

}  // namespace skin
