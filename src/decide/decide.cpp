#include "decide/decide.h"

#include <cstring>

#include "decide/decide_kernels.h"

namespace skin {

void decide(const ScoreField& field, Score cut, BitMask& mask, Workers& workers) {
  mask.resize(field.size());
  workers.split(field.size().height, [&](int begin, int end) {
    TileRuns runs(field, [cut](const Bounds& bounds) {
      if (bounds.high <= cut) return 0;
      return bounds.low > cut ? 0xff : kUnsettled;
    });
    SpanBuffer<Score> scores{};
    for (int y = begin; y < end; ++y) {
      for (const auto& [x, count, value] : runs.row(y)) {
        if (value != kUnsettled) {
          std::memset(mask.bytes(x, y), value, divide_up(count, 8));
          continue;
        }
        field.score(x, y, count, scores.data());
        compare_scores(scores.data(), cut, count, mask.bytes(x, y));
      }
      mask.trim(y);
    }
  });
}

}  // namespace skin
