#include "context/network_kernels.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "context/network_kernels.cpp"
#include <hwy/foreach_target.h>

#include "util/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skin::HWY_NAMESPACE {
namespace {

// Twelve sums at a time fill the registers of AVX2 without spilling.
constexpr int kVectors = kFloats == kChannelBlock ? 1 : 2;
constexpr int kWindows = kPlacementBlock / kVectors;
constexpr int kOutputs = kVectors * kFloats;
constexpr hn::CappedTag<int16_t, kChannelBlock> kChannels;

using Windows = std::array<const int16_t*, kWindows>;
struct alignas(64) BlockSums : std::array<std::array<int32_t, kOutputs>, kWindows> {};

// A window is `terms` sums in a row, each over `rows` rows of `taps` values.
struct WindowShape {
  ptrdiff_t terms;
  ptrdiff_t rows;
  ptrdiff_t taps;
  ptrdiff_t row_stride;
};

// Apart from the code that uses the sums, or GCC keeps two copies of each and runs out of registers.
HWY_NOINLINE void sum_block(const int16_t* HWY_RESTRICT weights, Windows windows, WindowShape shape,
                            BlockSums* HWY_RESTRICT out) {
  for (ptrdiff_t term = 0; term < shape.terms; ++term) {
    // Plain arrays, since std::array's constructor is not compiled for the vector target.
    Ints sums[kWindows][kVectors];
    Ints other_sums[kWindows][kVectors];  // some targets need them; others drop them
    HWY_UNROLL(12)
    for (int w = 0; w < kWindows; ++w) {
      for (int v = 0; v < kVectors; ++v) sums[w][v] = other_sums[w][v] = hn::Zero(kI32);
    }
    for (ptrdiff_t row = 0; row < shape.rows; ++row) {
      const ptrdiff_t start = term * shape.taps + row * shape.row_stride;
      for (ptrdiff_t tap = start; tap < start + shape.taps; tap += 2, weights += std::size(TapPair())) {
        HWY_UNROLL(12)
        for (int w = 0; w < kWindows; ++w) {
          int32_t pair = 0;
          std::memcpy(&pair, windows[w] + tap, sizeof pair);
          const Shorts values = hn::BitCast(kI16, hn::Set(kI32, pair));
          HWY_UNROLL(2)
          for (ptrdiff_t v = 0; v < kVectors; ++v) {
            const Shorts factors = hn::Load(kI16, weights + v * kShorts);
            sums[w][v] = hn::ReorderWidenMulAccumulate(kI32, values, factors, sums[w][v], other_sums[w][v]);
          }
        }
      }
    }
    HWY_UNROLL(12)
    for (int w = 0; w < kWindows; ++w) {
      HWY_UNROLL(2)
      for (size_t v = 0; v < kVectors; ++v) {
        hn::Store(hn::RearrangeToOddPlusEven(sums[w][v], other_sums[w][v]), kI32, &out[term][w][v * kFloats]);
      }
    }
  }
}

// What a layer does for kOutputs of its outputs, from `first` on.
class OutputBlock {
 public:
  OutputBlock(const Convolution& layer, int first)
      : weights_(&layer.weights[first / kChannelBlock * layer.taps() / 2][2 * (first % kChannelBlock)]),
        biases_(&layer.biases[first]),
        least_(hn::Set(kI32, layer.relu ? 0 : INT16_MIN)),
        shift_(hn::Set(kI32, layer.weight_bits)) {}

  [[nodiscard]] const int16_t* weights() const { return weights_; }

  HWY_INLINE void finish(Ints sum, int lane, int16_t* out) const {
    const hn::Rebind<int16_t, decltype(kI32)> narrow;
    const Ints value = hn::Max((sum + hn::LoadU(kI32, biases_ + lane)) >> shift_, least_);
    hn::StoreU(hn::DemoteTo(narrow, value), narrow, out + lane);
  }

 private:
  const int16_t* weights_;
  const int32_t* biases_;
  Ints least_;
  Ints shift_;
};

void convolve_pixels(const Convolution& layer, Operands operands, const Placement* pixels) {
  Windows windows{};
  for (int w = 0; w < kWindows; ++w) windows[w] = operands.input + pixels[w].input;
  BlockSums sums;
  for (int first = 0; first < layer.outputs; first += kOutputs) {
    const OutputBlock block(layer, first);
    sum_block(block.weights(), windows, {1, layer.kernel, layer.kernel * layer.inputs, operands.input_stride},
              &sums);
    for (int w = 0; w < kWindows; ++w) {
      for (int lane = 0; lane < kOutputs; lane += kFloats)
        block.finish(hn::Load(kI32, &sums[w][lane]), lane, operands.output + pixels[w].output + first);
    }
  }
}

template <class V>
HWY_INLINE std::array<V, 4> to_terms(V a, V b, V c, V d) {
  return {hn::SaturatedSub(a, c), hn::SaturatedAdd(b, c), hn::SaturatedSub(c, b), hn::SaturatedSub(b, d)};
}

HWY_INLINE std::array<Ints, 2> from_terms(Ints a, Ints b, Ints c, Ints d) {
  return {a + b + c, b - c - d};
}

// From a window of 4 x 4 pixels to [term][channel].
HWY_INLINE void transform_window(const int16_t* window, ptrdiff_t row_stride, ptrdiff_t channels,
                                 int16_t* HWY_RESTRICT terms) {
  for (ptrdiff_t c = 0; c < channels; c += hn::MaxLanes(kChannels)) {
    const auto along_row = [&](ptrdiff_t y) HWY_ATTR {
      const auto at = [&](ptrdiff_t x) HWY_ATTR {
        return hn::LoadU(kChannels, window + y * row_stride + x * channels + c);
      };
      return to_terms(at(0), at(1), at(2), at(3));
    };
    const std::array rows{along_row(0), along_row(1), along_row(2), along_row(3)};
    HWY_UNROLL(4)
    for (ptrdiff_t x = 0; x < 4; ++x) {
      const auto column = to_terms(rows[0][x], rows[1][x], rows[2][x], rows[3][x]);
      HWY_UNROLL(4)
      for (ptrdiff_t y = 0; y < 4; ++y) hn::Store(column[y], kChannels, terms + (4 * y + x) * channels + c);
    }
  }
}

void convolve_squares(const Convolution& layer, Operands operands, const Placement* squares) {
  alignas(64) std::array<int16_t, kWindows * kWinogradTerms * kMaxContextChannels> terms;
  Windows windows{};
  for (int w = 0; w < kWindows; ++w) {
    int16_t* own = &terms[w * kWinogradTerms * layer.inputs];
    transform_window(operands.input + squares[w].input, operands.input_stride, layer.inputs, own);
    windows[w] = own;
  }
  std::array<BlockSums, kWinogradTerms> sums;
  for (int first = 0; first < layer.outputs; first += kOutputs) {
    const OutputBlock block(layer, first);
    sum_block(block.weights(), windows, {kWinogradTerms, 1, layer.inputs, 0}, sums.data());
    for (int w = 0; w < kWindows; ++w) {
      for (int lane = 0; lane < kOutputs; lane += kFloats) {
        const auto along_row = [&](int y) HWY_ATTR {
          const auto at = [&](int x) HWY_ATTR { return hn::Load(kI32, &sums[4 * y + x][w][lane]); };
          return from_terms(at(0), at(1), at(2), at(3));
        };
        const std::array rows{along_row(0), along_row(1), along_row(2), along_row(3)};
        HWY_UNROLL(2)
        for (int x = 0; x < 2; ++x) {
          int16_t* out = operands.output + squares[w].output + x * layer.outputs + first;
          const auto [upper, lower] = from_terms(rows[0][x], rows[1][x], rows[2][x], rows[3][x]);
          block.finish(upper, lane, out);
          block.finish(lower, lane, out + operands.output_stride);
        }
      }
    }
  }
}

void convolve(const Convolution& layer, const Operands& operands, std::span<const Placement> placements) {
  for (size_t first = 0; first < placements.size(); first += kWindows)
    (layer.in_squares() ? convolve_squares : convolve_pixels)(layer, operands, &placements[first]);
}

void add_doubled(const int16_t* fine, const int16_t* coarse, int count, int channels, int16_t* out) {
  for (ptrdiff_t x = 0; x < count; ++x) {
    for (ptrdiff_t c = 0; c < channels; c += hn::MaxLanes(kChannels)) {
      const auto sum = hn::SaturatedAdd(hn::LoadU(kChannels, fine + x * channels + c),
                                        hn::LoadU(kChannels, coarse + x / 2 * channels + c));
      hn::StoreU(sum, kChannels, out + x * channels + c);
    }
  }
}

}  // namespace
}  // namespace skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skin {

HWY_EXPORT(convolve);
void convolve(const Convolution& layer, const Operands& operands, std::span<const Placement> placements) {
  HWY_DYNAMIC_DISPATCH(convolve)(layer, operands, placements);
}

HWY_EXPORT(add_doubled);
void add_doubled(const int16_t* fine, const int16_t* coarse, int count, int channels, int16_t* out) {
  HWY_DYNAMIC_DISPATCH(add_doubled)(fine, coarse, count, channels, out);
}

}  // namespace skin
#endif
