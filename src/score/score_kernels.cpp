#include "score/score_kernels.h"

#include <hwy/cache_control.h>

#include "model/log_odds.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "score/score_kernels.cpp"
#include <hwy/foreach_target.h>

#include "util/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skin::HWY_NAMESPACE {
namespace {

HWY_INLINE Ints ints(int value) {
  return hn::Set(kI32, value);
}

// Plain loads, a few vectors behind, overlap with the vector work. A gather instruction would hold it up.
template <class IndicesAt>
HWY_INLINE void look_up(const float* table, int count, float* HWY_RESTRICT scores,
                        const IndicesAt& indices_at) {
  constexpr int kBatch = 32;
  SpanBuffer<int32_t> indices;
  const auto fetch = [&](int first) {
    const volatile int32_t* batch = &indices[first];  // or the compiler makes a gather of them
    HWY_UNROLL(32)
    for (int i = 0; i < kBatch; ++i) scores[first + i] = table[batch[i]];
  };
  int first = 0;
  for (; first < count; first += kBatch) {
    HWY_UNROLL(8)
    for (int i = 0; i < kBatch; i += kFloats) hn::Store(indices_at(first + i), kI32, &indices[first + i]);
    if (first > 0) fetch(first - kBatch);
  }
  if (first > 0) fetch(first - kBatch);
}

void look_up_rgb(const float* table, int bins, Pixels rgb, int count, float* scores) {
  // Products below 65536 are cheaper in 16-bit lanes.
  const auto times_bins = [bins](Ints values) HWY_ATTR {
    return hn::BitCast(kI32, hn::BitCast(kU16, values) * hn::Set(kU16, static_cast<uint16_t>(bins)));
  };
  look_up(table, count, scores, [&](int i) HWY_ATTR {
    const Ints red = hn::ShiftRight<8>(times_bins(load_ints(rgb[0] + i)));
    const Ints green = hn::ShiftRight<8>(times_bins(load_ints(rgb[1] + i)));
    const Ints blue = hn::ShiftRight<8>(times_bins(load_ints(rgb[2] + i)));
    return (times_bins(red) + green) * ints(bins) + blue;
  });
}

void look_up_packed_rgb(const float* table, int bins, const PixelFormat& format, const uint8_t* bytes,
                        int count, float* scores) {
  const auto& [red, green, blue, alpha] = format.components;
  const ptrdiff_t step = red.step;
  // Bytes shuffle only within 16, so each four pixels first move to a block of their own.
  const Ints in_block = hn::Iota(kI32, 0) & ints(3);
  const auto to_blocks =
      hn::IndicesFromVec(kI32, hn::ShiftRight<2>(hn::Iota(kI32, 0)) * ints(red.step) + in_block);
  const Ints starts = in_block * ints(red.step * 0x01010101);
  const auto pick = [&](const Component& low, const Component& high) HWY_ATTR {
    return hn::BitCast(kU8, starts + ints(low.offset * 0x0101 + high.offset * 0x01010000));
  };
  const Bytes reds = pick(red, red);
  const Bytes greens_and_blues = pick(green, blue);
  const Shorts factors = hn::BitCast(kI16, ints(bins + 0x10000));
  const auto to_bins = hn::Set(kU16, static_cast<uint16_t>(bins));
  look_up(table, count, scores, [&](int i) HWY_ATTR {
    hwy::Prefetch(bytes + (i + kSpan / 2) * step);
    const Ints words = hn::TableLookupLanes(hn::BitCast(kI32, hn::LoadU(kU8, bytes + i * step)), to_blocks);
    const auto bins_of = [&](Bytes which) HWY_ATTR {
      return hn::MulHigh(
          hn::ShiftLeft<8>(hn::BitCast(kU16, hn::TableLookupBytes(hn::BitCast(kU8, words), which))), to_bins);
    };
    const Ints of_red = hn::ShiftRight<16>(hn::BitCast(kI32, bins_of(reds))) * ints(bins * bins);
    Ints other_half = hn::Zero(kI32);
    const Ints half = hn::ReorderWidenMulAccumulate(kI32, hn::BitCast(kI16, bins_of(greens_and_blues)),
                                                    factors, hn::Zero(kI32), other_half);
    return of_red + hn::RearrangeToOddPlusEven(half, other_half);
  });
}

void look_up_yuv(const float* table, Pixels yuv, int count, float* scores) {
  look_up(table, count, scores, [&](int i) HWY_ATTR {
    const Ints y = hn::ShiftRight<kLumaShift>(load_ints(yuv[0] + i));
    const Ints u = hn::ShiftRight<kChromaShift>(load_ints(yuv[1] + i));
    const Ints v = hn::ShiftRight<kChromaShift>(load_ints(yuv[2] + i));
    return hn::ShiftLeft<8 - kLumaShift>(hn::ShiftLeft<8 - kChromaShift>(v) + u) + y;
  });
}

struct Hsv {
  Ints hue, saturation, value;
};

// OpenCV multiplies by a reciprocal rounded to 12 fractional bits; matching it means doing the same.
HWY_INLINE Ints divide_like_opencv(Ints numerator, float scale, Ints denominator) {
  const Floats reciprocal = splat(scale * 4096) / hn::ConvertTo(kF32, hn::Max(denominator, ints(1)));
  return hn::ShiftRight<12>(numerator * hn::NearestInt(reciprocal) + ints(2048));
}

HWY_INLINE Hsv load_hsv(const Pixels& rgb, int index) {
  const Ints red = load_ints(rgb[0] + index);
  const Ints green = load_ints(rgb[1] + index);
  const Ints blue = load_ints(rgb[2] + index);
  const Ints value = hn::Max(red, hn::Max(green, blue));
  const Ints spread = value - hn::Min(red, hn::Min(green, blue));
  const Ints sixths = hn::IfThenElse(value == red, green - blue,
                                     hn::IfThenElse(value == green, blue - red + hn::ShiftLeft<1>(spread),
                                                    red - green + hn::ShiftLeft<2>(spread)));
  const Ints hue = divide_like_opencv(sixths, kHues / 6.F, spread);
  return {hue + hn::IfThenElseZero(hue < ints(0), ints(kHues)), divide_like_opencv(spread, 255, value),
          value};
}

void look_up_hue_saturation(const float* table, Pixels rgb, int count, float* scores) {
  for (int i = 0; i < count; i += kFloats) {
    const Hsv hsv = load_hsv(rgb, i);
    hn::StoreU(hn::GatherIndex(kF32, table, hsv.hue * ints(kSaturations) + hsv.saturation), kF32, scores + i);
  }
}

void apply_hsv_rule(Pixels rgb, int count, float* scores) {
  for (int i = 0; i < count; i += kFloats) {
    const auto [hue, saturation, value] = load_hsv(rgb, i);
    const auto passes =
        hn::RebindMask(kF32, hn::And(hue > ints(10), hn::And(saturation > ints(48), value > ints(80))));
    const Floats if_hue_fits = hn::IfThenElse(passes, splat(kRulePasses), splat(kOnlyHueFits));
    hn::StoreU(hn::IfThenElse(hn::RebindMask(kF32, hue > ints(20)), splat(kRuleFails), if_hue_fits), kF32,
               scores + i);
  }
}

void apply_rgb_rule(Pixels rgb, int count, float* scores) {
  for (int i = 0; i < count; i += kFloats) {
    const auto [red, green, blue] = load_colours(rgb, i);
    const Floats total = hn::Min(red + green + blue, splat(255));
    const auto red_fits = hn::And(splat(100) * red > splat(42) * total, splat(5) * red <= splat(3) * total);
    const auto green_fits =
        hn::And(splat(100) * green > splat(28) * total, splat(5) * green <= splat(2) * total);
    const auto passes = hn::And(red > splat(60), hn::And(red_fits, green_fits));
    hn::StoreU(hn::IfThenElse(passes, splat(kRulePasses), splat(kRuleFails)), kF32, scores + i);
  }
}

void add_likeness(ColourMap to_deviations, float reward, float penalty, Pixels pixels, int count,
                  float* scores) {
  for (int i = 0; i < count; i += kFloats) {
    const Colours colours = load_colours(pixels, i);
    Floats likeness = splat(reward);
    for (const auto& row : to_deviations.rows) {
      const Floats deviation = weigh(row, colours);
      likeness = likeness - deviation * deviation;
    }
    hn::StoreU(hn::LoadU(kF32, scores + i) + hn::Max(likeness, splat(-penalty)), kF32, scores + i);
  }
}

// The logistic function is (1 + tanh(x / 2)) / 2, and this is the [5/4] Pade approximant of tanh.
void to_probabilities(float shift, int count, float* scores) {
  for (int i = 0; i < count; i += kFloats) {
    // A prior of 0 outweighs even an infinite score.
    const Floats x =
        clamp((hn::Min(hn::LoadU(kF32, scores + i), splat(1000)) + splat(shift)) * splat(0.5F), -4, 4);
    const Floats square = x * x;
    const Floats tanh = x * (splat(945) + square * (splat(105) + square)) /
                        (splat(945) + square * (splat(420) + square * splat(15)));
    hn::StoreU(clamp(splat(0.5F) + splat(0.5F) * tanh, 0, 1), kF32, scores + i);
  }
}

}  // namespace
}  // namespace skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skin {

HWY_EXPORT(look_up_rgb);
void look_up_rgb(const float* table, int bins, const Pixels& rgb, int count, float* scores) {
  HWY_DYNAMIC_DISPATCH(look_up_rgb)(table, bins, rgb, count, scores);
}

HWY_EXPORT(look_up_packed_rgb);
void look_up_packed_rgb(const float* table, int bins, const PixelFormat& format, const uint8_t* bytes,
                        int count, float* scores) {
  HWY_DYNAMIC_DISPATCH(look_up_packed_rgb)(table, bins, format, bytes, count, scores);
}

HWY_EXPORT(look_up_yuv);
void look_up_yuv(const float* table, const Pixels& yuv, int count, float* scores) {
  HWY_DYNAMIC_DISPATCH(look_up_yuv)(table, yuv, count, scores);
}

HWY_EXPORT(look_up_hue_saturation);
void look_up_hue_saturation(const float* table, const Pixels& rgb, int count, float* scores) {
  HWY_DYNAMIC_DISPATCH(look_up_hue_saturation)(table, rgb, count, scores);
}

HWY_EXPORT(apply_hsv_rule);
void apply_hsv_rule(const Pixels& rgb, int count, float* scores) {
  HWY_DYNAMIC_DISPATCH(apply_hsv_rule)(rgb, count, scores);
}

HWY_EXPORT(apply_rgb_rule);
void apply_rgb_rule(const Pixels& rgb, int count, float* scores) {
  HWY_DYNAMIC_DISPATCH(apply_rgb_rule)(rgb, count, scores);
}

HWY_EXPORT(add_likeness);
void add_likeness(const ColourMap& to_deviations, float reward, float penalty, const Pixels& pixels,
                  int count, float* scores) {
  HWY_DYNAMIC_DISPATCH(add_likeness)(to_deviations, reward, penalty, pixels, count, scores);
}

HWY_EXPORT(to_probabilities);
void to_probabilities(float shift, int count, float* scores) {
  HWY_DYNAMIC_DISPATCH(to_probabilities)(shift, count, scores);
}

}  // namespace skin
#endif
