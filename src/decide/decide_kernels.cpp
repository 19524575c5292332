#include "decide/decide_kernels.h"

#include <bit>
#include <cstring>

#include "score/score_field.h"
#include "score/score_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "decide/decide_kernels.cpp"
#include <hwy/foreach_target.h>

#include "util/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skin::HWY_NAMESPACE {
namespace {

void compare_scores(const float* scores, float cut, int count, uint8_t* bits) {
  static_assert(kTile == 32);
  for (int x = 0; x < count; x += kTile) {
    uint32_t tile = 0;
    for (int i = 0; i < kTile; i += kFloats)
      tile |= bits_of(kF32, hn::LoadU(kF32, scores + x + i) > splat(cut)) << i;
    std::memcpy(bits + x / 8, &tile, sizeof tile);
  }
}

using SignedBytes = hn::Vec<decltype(kI8)>;

// One chroma's pair of limits in each 16-bit lane, as a limit for each of its two pixels.
struct Limits {
  SignedBytes after, before;
};

HWY_INLINE Limits spread_limits(hn::Vec<decltype(kU16)> pairs) {
  const auto after = hn::ShiftLeft<8>(pairs);
  const auto before = hn::ShiftRight<8>(pairs);
  return {hn::BitCast(kI8, after | hn::ShiftRight<8>(after)),
          hn::BitCast(kI8, before | hn::ShiftLeft<8>(before))};
}

HWY_INLINE uint64_t bits_within(const Limits& limits, SignedBytes steps) {
  return bits_of(kI8, hn::And(steps > limits.after, steps < limits.before));
}

void compare_intervals(IntervalTable table, ChromaBlock block, int count, std::array<uint8_t*, 2> bits) {
  SpanBuffer<int32_t> chromas;
  SpanBuffer<int32_t> intervals;
  for (int i = 0; i < divide_up(count, kBytes) * kBytes / 2; i += kFloats) {
    const Ints chroma =
        hn::ShiftLeft<8 - kChromaShift>(hn::ShiftRight<kChromaShift>(load_ints(block.v + i))) +
        hn::ShiftRight<kChromaShift>(load_ints(block.u + i));
    hn::Store(chroma, kI32, &chromas[i]);
    hn::Store(hn::GatherIndex(kI32, reinterpret_cast<const int32_t*>(table.intervals), chroma), kI32,
              &intervals[i]);
  }
  for (int x = 0; x < count; x += kBytes) {
    const auto left = hn::BitCast(kU16, hn::Load(kI32, &intervals[x / 2]));
    const auto right = hn::BitCast(kU16, hn::Load(kI32, &intervals[x / 2 + kFloats]));
    const Limits inner = spread_limits(hn::ConcatEven(kU16, right, left));
    const Limits outer = spread_limits(hn::ConcatOdd(kU16, right, left));
    for (int row = 0; row < 2; ++row) {
      const uint8_t* luma = block.luma[row] + x;
      const SignedBytes steps = hn::BitCast(kI8, hn::ShiftRight<kLumaShift>(hn::LoadU(kU8, luma)));
      uint64_t skin = bits_within(inner, steps);
      for (uint64_t unsure = bits_within(outer, steps) ^ skin; unsure != 0; unsure &= unsure - 1) {
        const int i = std::countr_zero(unsure);
        const float score = table.scores[chromas[(x + i) / 2] * kLumaSteps + (luma[i] >> kLumaShift)];
        skin |= static_cast<uint64_t>(score > table.cut) << i;
      }
      std::memcpy(bits[row] + x / 8, &skin, kBytes / 8);
    }
  }
}

}  // namespace
}  // namespace skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skin {

HWY_EXPORT(compare_scores);
void compare_scores(const float* scores, float cut, int count, uint8_t* bits) {
  HWY_DYNAMIC_DISPATCH(compare_scores)(scores, cut, count, bits);
}

HWY_EXPORT(compare_intervals);
void compare_intervals(const IntervalTable& table, const ChromaBlock& block, int count,
                       const std::array<uint8_t*, 2>& bits) {
  HWY_DYNAMIC_DISPATCH(compare_intervals)(table, block, count, bits);
}

}  // namespace skin
#endif
