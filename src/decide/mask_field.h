#pragma once

#include "render/render_kernels.h"
#include "score/score_field.h"
#include "util/bit_mask.h"

namespace skin {

// A decision as scores, for the stages that want a probability from a fixed rule.
class MaskField : public ScoreField {
 public:
  explicit MaskField(const BitMask& mask) : ScoreField(mask.size()), mask_(mask) {}

  void score(int x, int y, int count, float* scores) const override {
    SpanBuffer<uint8_t> bytes;
    expand_bits(mask_.bytes(x, y), count, bytes.data());
    for (int i = 0; i < count; ++i) scores[i] = static_cast<float>(bytes[i]) - 127.5F;
  }

 private:
  const BitMask& mask_;
};

}  // namespace skin
