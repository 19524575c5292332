#include "context/context_kernels.h"

#include "context/network_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "context/context_kernels.cpp"
#include <hwy/foreach_target.h>

#include "util/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skin::HWY_NAMESPACE {
namespace {

template <class V>
HWY_INLINE V to_ratios(V scores, Score prior) {
  return clamp(hn::SaturatedSub(scores, hn::Set(hn::DFromV<V>(), prior)), -kRatioLimit, kRatioLimit);
}

HWY_INLINE Shorts times_gain(Shorts ratios, Shorts gains) {
  return hn::MulFixedPoint15(hn::ShiftLeft<15 - kGainBits>(ratios), gains);
}

HWY_INLINE Shorts lerp(Shorts from, Shorts to, Shorts fraction) {
  return from + hn::MulFixedPoint15(to - from, fraction);
}

HWY_INLINE Shorts load(const int16_t* values) {
  return hn::LoadU(kI16, values);
}

void pack_inputs(Pixels rgb, Score prior, int count, Score* scores, int16_t* out) {
  static_assert(kActivationBits == kScoreBits);
  const hn::CappedTag<int16_t, kInputBlock> block;
  // A colour goes in as (value - 128) / 64.
  const auto colour = [&](const uint8_t* bytes) HWY_ATTR {
    const auto values = hn::PromoteTo(block, hn::LoadU(hn::Rebind<uint8_t, decltype(block)>(), bytes));
    return hn::ShiftLeft<kActivationBits - 6>(values - hn::Set(block, 128));
  };
  for (ptrdiff_t i = 0; i < count; i += hn::MaxLanes(block)) {
    const auto ratios = to_ratios(hn::LoadU(block, scores + i), prior);
    hn::StoreU(ratios, block, scores + i);
    hn::StoreInterleaved4(colour(rgb[0] + i), colour(rgb[1] + i), colour(rgb[2] + i), ratios, block,
                          out + i * kNetworkInputs);
  }
}

void follow(const int16_t* fresh, const int16_t* stillness, int16_t inertia, int count, int16_t* cells) {
  for (int i = 0; i < count; i += kShorts) {
    const Shorts kept =
        stillness != nullptr ? hn::MulFixedPoint15(load(stillness + i), shorts(inertia)) : shorts(0);
    hn::StoreU(lerp(load(fresh + i), load(cells + i), kept), kI16, cells + i);
  }
}

void measure_cells(std::array<const Score*, 2> ratios, const Score* offsets, const int16_t* gains, Score cut,
                   int count, Score* middles, Score* leeways) {
  for (ptrdiff_t i = 0; i < count; i += kShorts) {
    Shorts low = shorts(kAlways);
    Shorts high = shorts(kNever);
    for (const Score* row : ratios) {
      const Shorts left = hn::ConcatEven(kI16, load(row + 2 * i + kShorts), load(row + 2 * i));
      const Shorts right = hn::ConcatOdd(kI16, load(row + 2 * i + kShorts), load(row + 2 * i));
      low = hn::Min(low, hn::Min(left, right));
      high = hn::Max(high, hn::Max(left, right));
    }
    const auto above_cut = [&](Shorts ratio) HWY_ATTR {
      return hn::SaturatedSub(load(offsets + i) + times_gain(ratio, load(gains + i)), shorts(cut));
    };
    hn::StoreU(hn::ShiftRight<1>(low + high), kI16, middles + i);
    hn::StoreU(clamp(above_cut(low), 0, kScoreUnit) + clamp(above_cut(high), -kScoreUnit, 0), kI16,
               leeways + i);
  }
}

void fade_gains(MeasuredCells cells, int count, Score* offsets, int16_t* gains) {
  for (int i = 0; i < count; i += kShorts) {
    Shorts least = shorts(kAlways);
    Shorts most = shorts(kNever);
    for (const Score* row : cells.leeways) {
      for (int x = i; x < i + 3; ++x) {
        least = hn::Min(least, load(row + x));
        most = hn::Max(most, load(row + x));
      }
    }
    const Shorts leeway = hn::Max(least, hn::Neg(most));
    const Shorts half_kept =
        hn::ShiftLeft<15 - kScoreBits>(clamp(shorts(kScoreUnit) - leeway, 0, kScoreUnit / 2));
    const Shorts kept = hn::MulFixedPoint15(load(cells.gains + i), hn::SaturatedAdd(half_kept, half_kept));
    const Shorts moved = times_gain(load(cells.middles + i), load(cells.gains + i) - kept);
    hn::StoreU(clamp(load(cells.offsets + i) + moved, -kOffsetLimit, kOffsetLimit), kI16, offsets + i);
    hn::StoreU(kept, kI16, gains + i);
  }
}

void apply_prior(CellRows rows, CellColumns columns, Score prior, int count, Score* HWY_RESTRICT scores) {
  const int first = columns.cells[0];
  SpanBuffer<Score> offsets;
  SpanBuffer<int16_t> gains;
  for (int cell = first, end = columns.cells[count - 1] + 2; cell < end; cell += kShorts) {
    const auto at_row = [&](const int16_t* plane) HWY_ATTR {
      return lerp(load(plane + cell), load(plane + cell + rows.to_next_row), shorts(rows.fraction));
    };
    hn::Store(at_row(rows.offsets), kI16, &offsets[cell - first]);
    hn::Store(at_row(rows.gains), kI16, &gains[cell - first]);
  }
  for (int i = 0; i < count; i += kShorts) {
    const auto picked = [&](const int16_t* row) HWY_ATTR {
      const auto start = [&](int block) { return row + (columns.cells[i + block * kPickBlock] - first); };
      return hn::TableLookupBytes(load_blocks(kI16, start), load(columns.picks + i));
    };
    const auto at_pixels = [&](const int16_t* row) HWY_ATTR {
      return lerp(picked(row), picked(row + 1), load(columns.fractions + i));
    };
    const Shorts ratios = to_ratios(load(scores + i), prior);
    hn::StoreU(at_pixels(offsets.data()) + times_gain(ratios, at_pixels(gains.data())), kI16, scores + i);
  }
}

}  // namespace
}  // namespace skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skin {

HWY_EXPORT(pack_inputs);
void pack_inputs(const Pixels& rgb, Score prior, int count, Score* scores, int16_t* out) {
  HWY_DYNAMIC_DISPATCH(pack_inputs)(rgb, prior, count, scores, out);
}

HWY_EXPORT(follow);
void follow(const int16_t* fresh, const int16_t* stillness, int16_t inertia, int count, int16_t* cells) {
  HWY_DYNAMIC_DISPATCH(follow)(fresh, stillness, inertia, count, cells);
}

HWY_EXPORT(measure_cells);
void measure_cells(const std::array<const Score*, 2>& ratios, const Score* offsets, const int16_t* gains,
                   Score cut, int count, Score* middles, Score* leeways) {
  HWY_DYNAMIC_DISPATCH(measure_cells)(ratios, offsets, gains, cut, count, middles, leeways);
}

HWY_EXPORT(fade_gains);
void fade_gains(const MeasuredCells& cells, int count, Score* offsets, int16_t* gains) {
  HWY_DYNAMIC_DISPATCH(fade_gains)(cells, count, offsets, gains);
}

HWY_EXPORT(apply_prior);
void apply_prior(const CellRows& rows, const CellColumns& columns, Score prior, int count, Score* scores) {
  HWY_DYNAMIC_DISPATCH(apply_prior)(rows, columns, prior, count, scores);
}

}  // namespace skin
#endif
