// Vector kernels of the network. It runs in 16-bit fixed point: twice the speed of floats, and the same bits
// on every target.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "model/model.h"

namespace skin {

inline constexpr int kActivationBits = 8;  // after the binary point
inline constexpr int kPlacementBlock = 12;
inline constexpr int kWinogradTerms = 16;

// Two neighbouring taps' weights, for each output of a block.
struct alignas(64) TapPair : std::array<int16_t, 2 * kChannelBlock> {};

struct Convolution {
  int kernel = 1;
  int stride = 1;
  int inputs = 0;
  int outputs = 0;
  int skip = -1;
  bool relu = true;
  int weight_bits = 0;             // after the binary point
  std::vector<TapPair> weights{};  // [block of outputs][pair of taps]
  std::vector<int32_t> biases{};

  // Such a layer makes 2 x 2 pixels at a time by Winograd's F(2 x 2, 3 x 3), from 16 products in place of 36.
  // Its weights are kept transformed (Lavin and Gray, 2016).
  [[nodiscard]] bool in_squares() const { return kernel == 3 && stride == 1; }
  [[nodiscard]] int taps() const { return (in_squares() ? kWinogradTerms : kernel * kernel) * inputs; }
};

// Where the window of one output pixel or square starts in the input, and where the result goes.
struct Placement {
  int32_t input;
  int32_t output;
};

struct Operands {
  const int16_t* input;
  ptrdiff_t input_stride;
  int16_t* output;
  ptrdiff_t output_stride;
};

// `placements` holds a multiple of kPlacementBlock.
void convolve(const Convolution& layer, const Operands& operands, std::span<const Placement> placements);

// out[x] = fine[x] + coarse[x / 2], for `count` pixels of `channels` values. Touches nothing past them.
void add_doubled(const int16_t* fine, const int16_t* coarse, int count, int channels, int16_t* out);

}  // namespace skin
