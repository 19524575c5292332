#pragma once

#include <algorithm>
#include <functional>

#include "decide/decide_kernels.h"
#include "score/score_field.h"
#include "util/bit_mask.h"

namespace skin {

// A decision as scores: surely not skin outside the mask, and inside it surely skin, or as `inside` says.
class MaskField : public ScoreField {
 public:
  explicit MaskField(const BitMask& mask, const ScoreField* inside = nullptr)
      : ScoreField(mask.size()), mask_(mask), inside_(inside) {}

  void score(int x, int y, int count, Score* scores) const override {
    SpanBuffer<uint8_t> set;
    expand_bits(mask_.bytes(x, y), count, set.data());
    if (inside_ != nullptr) {
      inside_->score(x, y, count, scores);
    } else {
      std::fill_n(scores, count, kAlways);
    }
    for (int i = 0; i < count; ++i) scores[i] = set[i] != 0 ? scores[i] : kNever;
  }

  int bound(int y, std::span<Bounds> tiles) const override {
    for (int tile = 0; tile < std::ssize(tiles); ++tile) {
      const bool empty =
          std::all_of(mask_.bytes(tile * kTile, y), mask_.bytes((tile + 1) * kTile, y), std::logical_not());
      tiles[tile] = {kNever, empty ? kNever : kAlways};
    }
    return y + 1;
  }

 private:
  const BitMask& mask_;
  const ScoreField* inside_;
};

}  // namespace skin
