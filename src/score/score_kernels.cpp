#include "score/score_kernels.h"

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

void look_up_rgb(const float* table, int bins, Pixels rgb, int count, float* scores) {
  // Products below 65536 are cheaper in 16-bit lanes.
  const auto times_bins = [bins](Ints values) HWY_ATTR {
    return hn::BitCast(kI32, hn::BitCast(kU16, values) * hn::Set(kU16, static_cast<uint16_t>(bins)));
  };
  for (int i = 0; i < count; i += kFloats) {
    const Ints red = hn::ShiftRight<8>(times_bins(load_ints(rgb[0] + i)));
    const Ints green = hn::ShiftRight<8>(times_bins(load_ints(rgb[1] + i)));
    const Ints blue = hn::ShiftRight<8>(times_bins(load_ints(rgb[2] + i)));
    hn::StoreU(hn::GatherIndex(kF32, table, (times_bins(red) + green) * ints(bins) + blue), kF32, scores + i);
  }
}

void look_up_yuv(const float* table, Pixels yuv, int count, float* scores) {
  for (int i = 0; i < count; i += kFloats) {
    const Ints y = hn::ShiftRight<kLumaShift>(load_ints(yuv[0] + i));
    const Ints u = hn::ShiftRight<kChromaShift>(load_ints(yuv[1] + i));
    const Ints v = hn::ShiftRight<kChromaShift>(load_ints(yuv[2] + i));
    const Ints index = hn::ShiftLeft<8 - kLumaShift>(hn::ShiftLeft<8 - kChromaShift>(v) + u) + y;
    hn::StoreU(hn::GatherIndex(kF32, table, index), kF32, scores + i);
  }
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
