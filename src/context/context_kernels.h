// Vector kernels of the context prior. The network runs in 16-bit fixed point: twice the speed of
// floats, and the same bits on every target.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "util/span.h"

namespace skin {

inline constexpr int kActivationBits = 8;  // after the binary point
inline constexpr int kNetworkInputs = 4;
inline constexpr int kChannelBlock = 16;
inline constexpr int kPixelBlock = 12;
inline constexpr float kRatioLimit = 4;

struct Convolution {
  int kernel = 1;
  int stride = 1;
  int inputs = 0;
  int outputs = 0;
  int skip = -1;
  bool relu = true;
  int weight_bits = 0;           // after the binary point
  std::vector<int16_t> weights;  // [block of outputs][pair of taps][output in block][tap in pair]
  std::vector<int32_t> biases;
};

// Where one output pixel's window starts in the input, and where the pixel goes.
struct Placement {
  int32_t input;
  int32_t output;
};

// `pixels` holds a multiple of kPixelBlock. `row_stride` is the input's.
void convolve(const Convolution& layer, const int16_t* input, int row_stride,
              std::span<const Placement> pixels, int16_t* output);

// out[x] = fine[x] + coarse[x / 2], for `count` pixels of `channels` values. Touches nothing past them.
void add_doubled(const int16_t* fine, const int16_t* coarse, int count, int channels, int16_t* out);

// The network's input: R, G, B, and score - prior_score within kRatioLimit, for each pixel.
void pack_inputs(const Pixels& rgb, const float* scores, float prior_score, int count, int16_t* out);

// For a row of cells, from the two rows of inputs under it: the middle of each cell's ratios, and by how much
// all four of its pixels score above `cut` (positive) or below it (negative). 0 if they straddle it.
void measure_cells(const std::array<const int16_t*, 2>& inputs, const float* offsets, const float* gains,
                   float cut, int count, float* ratios, float* leeways);

struct MeasuredCells {
  const float* offsets;
  const float* gains;
  const float* ratios;
  const float* least_leeways;  // among each cell and its neighbours
  const float* most_leeways;
};

// Moves gain * ratio into the offset: none of it up to a leeway of 1/2 all around, and all of it from 1.
void fade_gains(const MeasuredCells& cells, int count, float* offsets, float* gains);

// Two rows of cells, and how far a row of pixels lies from the first to the second.
struct CellRows {
  const float* offsets;
  const float* gains;
  ptrdiff_t to_next_row;
  float fraction;
};

// Replaces each score by offset + gain * (score - prior_score, within kRatioLimit), where pixel i lies
// fractions[i] past cell cells[i]. Cells are at least one pixel wide.
void apply_prior(const CellRows& rows, const int32_t* cells, const float* fractions, float prior_score,
                 int count, float* scores);

}  // namespace skin
