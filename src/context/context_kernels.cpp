#include "context/context_kernels.h"

#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "context/context_kernels.cpp"
#include <hwy/foreach_target.h>

#include "util/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skin::HWY_NAMESPACE {
namespace {

// Twelve sums at a time fill the registers of AVX2 without spilling.
constexpr int kVectors = kFloats == kChannelBlock ? 1 : 2;
constexpr int kPixels = kPixelBlock / kVectors;

using BlockSums = std::array<std::array<int32_t, size_t{kVectors} * kFloats>, kPixels>;

// Apart from the code that uses the sums, or GCC keeps two copies of each and runs out of registers.
HWY_NOINLINE void sum_block(const Convolution& layer, const int16_t* HWY_RESTRICT weights,
                            const int16_t* HWY_RESTRICT input, int row_stride, const Placement* pixels,
                            BlockSums& out) {
  std::array<std::array<Ints, kVectors>, kPixels> sums;
  std::array<std::array<Ints, kVectors>, kPixels> other_sums;  // some targets need them; others drop them
  std::array<const int16_t*, kPixels> windows{};
  HWY_UNROLL(12)
  for (int p = 0; p < kPixels; ++p) {
    windows[p] = input + pixels[p].input;
    sums[p].fill(hn::Zero(kI32));
    other_sums[p].fill(hn::Zero(kI32));
  }

  const ptrdiff_t taps_across = ptrdiff_t{layer.kernel} * layer.inputs;
  for (ptrdiff_t row = 0; row < layer.kernel; ++row) {
    for (ptrdiff_t tap = row * row_stride, end = tap + taps_across; tap < end; tap += 2) {
      HWY_UNROLL(12)
      for (int p = 0; p < kPixels; ++p) {
        int32_t pair = 0;
        std::memcpy(&pair, windows[p] + tap, sizeof pair);
        const Shorts values = hn::BitCast(kI16, hn::Set(kI32, pair));
        HWY_UNROLL(2)
        for (ptrdiff_t v = 0; v < kVectors; ++v) {
          const Shorts factors = hn::LoadU(kI16, weights + 2 * v * kFloats);
          sums[p][v] = hn::ReorderWidenMulAccumulate(kI32, values, factors, sums[p][v], other_sums[p][v]);
        }
      }
      weights += ptrdiff_t{2} * kChannelBlock;
    }
  }

  HWY_UNROLL(12)
  for (int p = 0; p < kPixels; ++p) {
    HWY_UNROLL(2)
    for (size_t v = 0; v < kVectors; ++v) {
      hn::StoreU(hn::RearrangeToOddPlusEven(sums[p][v], other_sums[p][v]), kI32, &out[p][v * kFloats]);
    }
  }
}

void convolve(const Convolution& layer, const int16_t* input, int row_stride,
              std::span<const Placement> pixels, int16_t* HWY_RESTRICT output) {
  const hn::Rebind<int16_t, decltype(kI32)> narrow;
  const Ints least = hn::Set(kI32, layer.relu ? 0 : INT16_MIN);
  const Ints shift = hn::Set(kI32, layer.weight_bits);
  const size_t taps = layer.weights.size() / layer.outputs;
  alignas(64) BlockSums sums;
  for (int channel = 0; channel < layer.outputs; channel += kVectors * kFloats) {
    const size_t in_block = channel % kChannelBlock;
    const int16_t* weights = &layer.weights[(channel - in_block) * taps + 2 * in_block];
    const int32_t* biases = &layer.biases[channel];
    for (size_t first = 0; first < pixels.size(); first += kPixels) {
      sum_block(layer, weights, input, row_stride, &pixels[first], sums);
      for (int p = 0; p < kPixels; ++p) {
        int16_t* out = output + pixels[first + p].output + channel;
        for (int i = 0; i < kVectors * kFloats; i += kFloats) {
          const Ints sum = hn::LoadU(kI32, &sums[p][i]) + hn::LoadU(kI32, biases + i);
          hn::StoreU(hn::DemoteTo(narrow, hn::Max(sum >> shift, least)), narrow, out + i);
        }
      }
    }
  }
}

void add_doubled(const int16_t* fine, const int16_t* coarse, int count, int channels, int16_t* out) {
  const hn::CappedTag<int16_t, kChannelBlock> block;
  for (ptrdiff_t x = 0; x < count; ++x) {
    for (ptrdiff_t c = 0; c < channels; c += hn::MaxLanes(block)) {
      const auto sum = hn::SaturatedAdd(hn::LoadU(block, fine + x * channels + c),
                                        hn::LoadU(block, coarse + x / 2 * channels + c));
      hn::StoreU(sum, block, out + x * channels + c);
    }
  }
}

HWY_INLINE Floats load_ratios(const float* scores, float prior_score) {
  return clamp(hn::LoadU(kF32, scores) - splat(prior_score), -kRatioLimit, kRatioLimit);
}

void pack_inputs(Pixels rgb, const float* scores, float prior_score, int count, int16_t* out) {
  // A colour goes in as (value - 128) / 64.
  const auto colour = [](const uint8_t* bytes) HWY_ATTR {
    return hn::BitCast(kU32, hn::ShiftLeft<kActivationBits - 6>(load_ints(bytes) - hn::Set(kI32, 128)));
  };
  const auto low_half = hn::Set(kU32, 0xffff);
  for (int i = 0; i < count; i += kFloats) {
    const Ints ratios = hn::NearestInt(load_ratios(scores + i, prior_score) * splat(1 << kActivationBits));
    hn::StoreInterleaved2((colour(rgb[0] + i) & low_half) | hn::ShiftLeft<16>(colour(rgb[1] + i)),
                          (colour(rgb[2] + i) & low_half) | hn::ShiftLeft<16>(hn::BitCast(kU32, ratios)),
                          kU32, reinterpret_cast<uint32_t*>(out + ptrdiff_t{i} * kNetworkInputs));
  }
}

void measure_cells(std::array<const int16_t*, 2> inputs, const float* offsets, const float* gains, float cut,
                   int count, float* ratios, float* leeways) {
  const Floats unit = splat(1.F / (1 << kActivationBits));
  for (ptrdiff_t i = 0; i < count; i += kFloats) {
    Ints least = hn::Set(kI32, INT16_MAX);
    Ints most = hn::Set(kI32, INT16_MIN);
    for (const int16_t* row : inputs) {
      // A pixel is two words, and its ratio is the top half of the second.
      const auto* words = reinterpret_cast<const int32_t*>(row) + 4 * i;
      const auto ratios_from = [words](ptrdiff_t vector) HWY_ATTR {
        return hn::ShiftRight<16>(hn::ConcatOdd(kI32, hn::LoadU(kI32, words + (vector + 1) * kFloats),
                                                hn::LoadU(kI32, words + vector * kFloats)));
      };
      const Ints left = hn::ConcatEven(kI32, ratios_from(2), ratios_from(0));
      const Ints right = hn::ConcatOdd(kI32, ratios_from(2), ratios_from(0));
      least = hn::Min(least, hn::Min(left, right));
      most = hn::Max(most, hn::Max(left, right));
    }
    const Floats low = hn::ConvertTo(kF32, least) * unit;
    const Floats high = hn::ConvertTo(kF32, most) * unit;
    const Floats offset = hn::LoadU(kF32, offsets + i) - splat(cut);
    const Floats gain = hn::LoadU(kF32, gains + i);
    hn::StoreU((low + high) * splat(0.5F), kF32, ratios + i);
    hn::StoreU(hn::Max(offset + gain * low, splat(0)) + hn::Min(offset + gain * high, splat(0)), kF32,
               leeways + i);
  }
}

void fade_gains(MeasuredCells cells, int count, float* offsets, float* gains) {
  for (int i = 0; i < count; i += kFloats) {
    const Floats leeway =
        hn::Max(hn::LoadU(kF32, cells.least_leeways + i), hn::Neg(hn::LoadU(kF32, cells.most_leeways + i)));
    const Floats gain = hn::LoadU(kF32, cells.gains + i);
    const Floats faded = gain * clamp(leeway + leeway - splat(1), 0, 1);
    hn::StoreU(hn::LoadU(kF32, cells.offsets + i) + faded * hn::LoadU(kF32, cells.ratios + i), kF32,
               offsets + i);
    hn::StoreU(gain - faded, kF32, gains + i);
  }
}

HWY_INLINE Floats lerp(Floats from, Floats to, Floats fraction) {
  return from + (to - from) * fraction;
}

void apply_prior(CellRows rows, const int32_t* cells, const float* fractions, float prior_score, int count,
                 float* HWY_RESTRICT scores) {
  for (int i = 0; i < count; i += kFloats) {
    // A vector of pixels spans no more than a vector of cells, so a shuffle does for a gather.
    const auto lanes = hn::IndicesFromVec(kF32, hn::LoadU(kI32, cells + i) - hn::Set(kI32, cells[i]));
    const auto at_row = [&](const float* first) HWY_ATTR {
      const Floats between =
          lerp(hn::LoadU(kF32, first), hn::LoadU(kF32, first + rows.to_next_row), splat(rows.fraction));
      return hn::TableLookupLanes(between, lanes);
    };
    const auto at_pixels = [&](const float* plane) HWY_ATTR {
      return lerp(at_row(plane + cells[i]), at_row(plane + cells[i] + 1), hn::LoadU(kF32, fractions + i));
    };
    hn::StoreU(at_pixels(rows.offsets) + at_pixels(rows.gains) * load_ratios(scores + i, prior_score), kF32,
               scores + i);
  }
}

}  // namespace
}  // namespace skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skin {

HWY_EXPORT(convolve);
void convolve(const Convolution& layer, const int16_t* input, int row_stride,
              std::span<const Placement> pixels, int16_t* output) {
  HWY_DYNAMIC_DISPATCH(convolve)(layer, input, row_stride, pixels, output);
}

HWY_EXPORT(add_doubled);
void add_doubled(const int16_t* fine, const int16_t* coarse, int count, int channels, int16_t* out) {
  HWY_DYNAMIC_DISPATCH(add_doubled)(fine, coarse, count, channels, out);
}

HWY_EXPORT(pack_inputs);
void pack_inputs(const Pixels& rgb, const float* scores, float prior_score, int count, int16_t* out) {
  HWY_DYNAMIC_DISPATCH(pack_inputs)(rgb, scores, prior_score, count, out);
}

HWY_EXPORT(measure_cells);
void measure_cells(const std::array<const int16_t*, 2>& inputs, const float* offsets, const float* gains,
                   float cut, int count, float* ratios, float* leeways) {
  HWY_DYNAMIC_DISPATCH(measure_cells)(inputs, offsets, gains, cut, count, ratios, leeways);
}

HWY_EXPORT(fade_gains);
void fade_gains(const MeasuredCells& cells, int count, float* offsets, float* gains) {
  HWY_DYNAMIC_DISPATCH(fade_gains)(cells, count, offsets, gains);
}

HWY_EXPORT(apply_prior);
void apply_prior(const CellRows& rows, const int32_t* cells, const float* fractions, float prior_score,
                 int count, float* scores) {
  HWY_DYNAMIC_DISPATCH(apply_prior)(rows, cells, fractions, prior_score, count, scores);
}

}  // namespace skin
#endif
