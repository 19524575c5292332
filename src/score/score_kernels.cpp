#include "score/score_kernels.h"

#include <hwy/cache_control.h>

#include <bit>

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

// Takes a component out of any layout by one shuffle, into a 32-bit lane for each pixel.
class Loader {
 public:
  explicit Loader(const Samples& samples)
      : words_(samples.words + samples.shift / 8),
        bytes_per_block_(4 * samples.step >> samples.x_shift),
        shift_(samples.shift % 8),
        picks_(hn::BitCast(kU8, hn::ShiftRightSame(hn::Iota(kI32, 0) & ints(3), samples.x_shift) *
                                        ints(samples.step * 0x0101) +
                                    ints(0x0100))) {}

  HWY_INLINE Ints operator()(int pixel) const {
    const uint8_t* first = words_ + pixel / 4 * bytes_per_block_;
    const Bytes blocks = load_blocks(kU8, [&](ptrdiff_t block) { return first + block * bytes_per_block_; });
    return hn::ShiftRightSame(hn::BitCast(kI32, hn::TableLookupBytes(blocks, picks_)), shift_) & ints(0xff);
  }

  HWY_INLINE void prefetch(int pixel) const { hwy::Prefetch(words_ + pixel / 4 * bytes_per_block_); }

 private:
  const uint8_t* words_;
  ptrdiff_t bytes_per_block_;
  int shift_;
  Bytes picks_;
};

HWY_INLINE void store(Ints entries, uint32_t* out) {
  hn::StoreU(hn::BitCast(kU32, entries), kU32, out);
}

HWY_INLINE void store(Ints scores, Score* out) {
  const hn::Rebind<Score, decltype(kI32)> narrow;
  hn::StoreU(hn::DemoteTo(narrow, scores), narrow, out);
}

template <class Result, class ResultOf>
HWY_INLINE void map_pixels(const Source& source, int count, Result* HWY_RESTRICT out,
                           const ResultOf& result_of) {
  const Loader first(source[0]);
  const Loader second(source[1]);
  const Loader third(source[2]);
  for (int i = 0; i < count; i += kFloats) {
    first.prefetch(i + kSpan);
    store(result_of(first(i), second(i), third(i)), out + i);
  }
}

void locate_yuv(const Source& yuv, int count, uint32_t* entries) {
  map_pixels(yuv, count, entries, [](Ints y, Ints u, Ints v) HWY_ATTR {
    const Ints chroma =
        hn::ShiftLeft<8 - kChromaShift>(hn::ShiftRight<kChromaShift>(v)) + hn::ShiftRight<kChromaShift>(u);
    return hn::ShiftLeft<8 - kLumaShift>(chroma) + hn::ShiftRight<kLumaShift>(y);
  });
}

void locate_rgb(int bins, const Source& rgb, int count, uint32_t* entries) {
  // Products below 65536 are cheaper in 16-bit lanes.
  const auto times_bins = [bins](Ints values) HWY_ATTR {
    return hn::BitCast(kI32, hn::BitCast(kU16, values) * hn::Set(kU16, static_cast<uint16_t>(bins)));
  };
  const auto bin = [&](Ints values) HWY_ATTR { return hn::ShiftRight<8>(times_bins(values)); };
  map_pixels(rgb, count, entries, [&](Ints red, Ints green, Ints blue) HWY_ATTR {
    return (times_bins(bin(red)) + bin(green)) * ints(bins) + bin(blue);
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

HWY_INLINE Hsv to_hsv(Ints red, Ints green, Ints blue) {
  const Ints value = hn::Max(red, hn::Max(green, blue));
  const Ints spread = value - hn::Min(red, hn::Min(green, blue));
  const Ints sixths = hn::IfThenElse(value == red, green - blue,
                                     hn::IfThenElse(value == green, blue - red + hn::ShiftLeft<1>(spread),
                                                    red - green + hn::ShiftLeft<2>(spread)));
  const Ints hue = divide_like_opencv(sixths, kHues / 6.F, spread);
  return {hue + hn::IfThenElseZero(hue < ints(0), ints(kHues)), divide_like_opencv(spread, 255, value),
          value};
}

void locate_hue_saturation(const Source& rgb, int count, uint32_t* entries) {
  map_pixels(rgb, count, entries, [](Ints red, Ints green, Ints blue) HWY_ATTR {
    const Hsv hsv = to_hsv(red, green, blue);
    return hsv.hue * ints(kSaturations) + hsv.saturation;
  });
}

void apply_hsv_rule(const Source& rgb, int count, Score* scores) {
  map_pixels(rgb, count, scores, [](Ints red, Ints green, Ints blue) HWY_ATTR {
    const auto [hue, saturation, value] = to_hsv(red, green, blue);
    const auto passes = hn::And(hue > ints(10), hn::And(saturation > ints(48), value > ints(80)));
    return hn::IfThenElse(hue > ints(20), ints(kRuleFails),
                          hn::IfThenElse(passes, ints(kRulePasses), ints(kOnlyHueFits)));
  });
}

void apply_rgb_rule(const Source& rgb, int count, Score* scores) {
  map_pixels(rgb, count, scores, [](Ints red, Ints green, Ints blue) HWY_ATTR {
    const Ints total = hn::Min(red + green + blue, ints(255));
    const auto share_within = [&](Ints part, int low, int high) HWY_ATTR {
      return hn::AndNot(ints(100) * part > ints(high) * total, ints(100) * part > ints(low) * total);
    };
    const auto passes =
        hn::And(red > ints(60), hn::And(share_within(red, 42, 60), share_within(green, 28, 40)));
    return hn::IfThenElse(passes, ints(kRulePasses), ints(kRuleFails));
  });
}

void look_up(const Score* table, const uint32_t* entries, int count, Score* HWY_RESTRICT scores) {
  constexpr int kBatch = 16;
  int i = 0;
  for (; i + kBatch <= count; i += kBatch) fetch<kBatch>(table, entries + i, scores + i);
  for (; i < count; ++i) scores[i] = table[entries[i]];
}

void break_ties(const float* logits, const uint32_t* entries, float cut, int count, Score* scores) {
  const Shorts tie = shorts(to_score(cut));
  for (int first = 0; first < count; first += kShorts) {
    const auto tied = hn::LoadU(kI16, scores + first) == tie;
    if (hn::AllFalse(kI16, tied)) continue;
    for (uint64_t bits = bits_of(kI16, tied); bits != 0; bits &= bits - 1) {
      const int i = first + std::countr_zero(bits);
      if (i < count && logits[entries[i]] > cut) ++scores[i];
    }
  }
}

void add_likeness(ColourMap to_deviations, float reward, float penalty, Pixels pixels, int count,
                  Score* scores) {
  const hn::Rebind<Score, decltype(kI32)> narrow;
  for (int i = 0; i < count; i += kFloats) {
    const Colours colours = load_colours(pixels, i);
    Floats likeness = splat(reward);
    for (const auto& row : to_deviations.rows) {
      const Floats deviation = weigh(row, colours);
      likeness = likeness - deviation * deviation;
    }
    const Ints before = hn::PromoteTo(kI32, hn::LoadU(narrow, scores + i));
    const Ints added = hn::NearestInt(hn::Max(likeness, splat(-penalty)) * splat(kScoreUnit));
    store(before + hn::IfThenZeroElse(before == ints(kNever), added), scores + i);
  }
}

// The logistic function of minus a logit, as a parabola from each whole number to the next.
struct Parabolas {
  alignas(16) std::array<std::array<int16_t, 8>, 3> terms{};

  Parabolas() {
    const auto at = [](double logit) { return logit < 8 ? kCertain / (1 + std::exp(logit)) : 0; };
    for (int i = 0; i < 8; ++i) {
      const double bend = 2 * (at(i) - 2 * at(i + 0.5) + at(i + 1));
      terms[0][i] = static_cast<int16_t>(std::lround(at(i)));
      terms[1][i] = static_cast<int16_t>(std::lround(at(i + 1) - at(i) - bend));
      terms[2][i] = static_cast<int16_t>(std::lround(bend));
    }
  }
};

void to_probabilities(Score shift, int count, Score* scores) {
  static const Parabolas parabolas;
  constexpr int kReach = 8 * kScoreUnit - 1;
  const auto terms = [](int power) HWY_ATTR { return hn::LoadDup128(kI16, parabolas.terms[power].data()); };
  const std::array tables{terms(0), terms(1), terms(2)};
  for (int i = 0; i < count; i += kShorts) {
    // A prior of 0 outweighs even kAlways.
    const Shorts score =
        hn::SaturatedAdd(hn::Min(hn::LoadU(kI16, scores + i), shorts(kLargestScore)), shorts(shift));
    const Shorts size = hn::Abs(clamp(score, -kReach, kReach));
    const Shorts picks = hn::ShiftRight<kScoreBits>(size) * shorts(0x0202) + shorts(0x0100);
    const Shorts fraction = hn::ShiftLeft<15 - kScoreBits>(size & shorts(kScoreUnit - 1));
    const auto term = [&](int power) HWY_ATTR { return hn::TableLookupBytes(tables[power], picks); };
    const Shorts tail =
        term(0) + hn::MulFixedPoint15(term(1) + hn::MulFixedPoint15(term(2), fraction), fraction);
    const Shorts if_positive = hn::VecFromMask(kI16, score > hn::Zero(kI16)) & shorts(kCertain);
    hn::StoreU(hn::Max(tail, hn::Zero(kI16)) ^ if_positive, kI16, scores + i);
  }
}

}  // namespace
}  // namespace skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skin {

HWY_EXPORT(locate_yuv);
void locate_yuv(const Source& yuv, int count, uint32_t* entries) {
  HWY_DYNAMIC_DISPATCH(locate_yuv)(yuv, count, entries);
}

HWY_EXPORT(locate_rgb);
void locate_rgb(int bins, const Source& rgb, int count, uint32_t* entries) {
  HWY_DYNAMIC_DISPATCH(locate_rgb)(bins, rgb, count, entries);
}

HWY_EXPORT(locate_hue_saturation);
void locate_hue_saturation(const Source& rgb, int count, uint32_t* entries) {
  HWY_DYNAMIC_DISPATCH(locate_hue_saturation)(rgb, count, entries);
}

HWY_EXPORT(apply_hsv_rule);
void apply_hsv_rule(const Source& rgb, int count, Score* scores) {
  HWY_DYNAMIC_DISPATCH(apply_hsv_rule)(rgb, count, scores);
}

HWY_EXPORT(apply_rgb_rule);
void apply_rgb_rule(const Source& rgb, int count, Score* scores) {
  HWY_DYNAMIC_DISPATCH(apply_rgb_rule)(rgb, count, scores);
}

HWY_EXPORT(look_up);
void look_up(const Score* table, const uint32_t* entries, int count, Score* scores) {
  HWY_DYNAMIC_DISPATCH(look_up)(table, entries, count, scores);
}

HWY_EXPORT(break_ties);
void break_ties(const float* logits, const uint32_t* entries, float cut, int count, Score* scores) {
  HWY_DYNAMIC_DISPATCH(break_ties)(logits, entries, cut, count, scores);
}

HWY_EXPORT(add_likeness);
void add_likeness(const ColourMap& to_deviations, float reward, float penalty, const Pixels& pixels,
                  int count, Score* scores) {
  HWY_DYNAMIC_DISPATCH(add_likeness)(to_deviations, reward, penalty, pixels, count, scores);
}

HWY_EXPORT(to_probabilities);
void to_probabilities(Score shift, int count, Score* scores) {
  HWY_DYNAMIC_DISPATCH(to_probabilities)(shift, count, scores);
}

}  // namespace skin
#endif
