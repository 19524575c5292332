// Vector kernels on either side of the network: its inputs, and its outputs as a prior for each pixel.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "context/cells.h"
#include "util/span.h"

namespace skin {

inline constexpr Score kRatioLimit = 4 * kScoreUnit;
inline constexpr Score kOffsetLimit = 32 * kScoreUnit;
inline constexpr int kInputBlock = 16;

// The network's input: R, G, B and the log ratio of each pixel. Replaces each score by that ratio, which is
// score - prior within kRatioLimit. Goes no further than a multiple of kInputBlock.
void pack_inputs(const Pixels& rgb, Score prior, int count, Score* scores, int16_t* out);

// Each cell takes its `fresh` value, but keeps inertia times stillness of the difference. Both are fractions
// of 32768. `stillness` is null where nothing is kept.
void follow(const int16_t* fresh, const int16_t* stillness, int16_t inertia, int count, int16_t* cells);

// For a row of cells, from the two rows of ratios under it: the middle of each cell's, and by how much all
// four of its pixels score above `cut` (positive) or below it (negative). 0 if they straddle it.
void measure_cells(const std::array<const Score*, 2>& ratios, const Score* offsets, const int16_t* gains,
                   Score cut, int count, Score* middles, Score* leeways);

struct MeasuredCells {
  const Score* offsets;
  const int16_t* gains;
  const Score* middles;
  std::array<const Score*, 3> leeways;  // of the rows around, each from the cell before the first
};

// Moves gain * middle into the offset: none of it up to a leeway of 1/2 all around, and all of it from 1.
void fade_gains(const MeasuredCells& cells, int count, Score* offsets, int16_t* gains);

// Two rows of cells, and how far a row of pixels lies from the first to the second, as a fraction of 32768.
struct CellRows {
  const Score* offsets;
  const int16_t* gains;
  ptrdiff_t to_next_row;
  int16_t fraction;
};

// Pixel i lies fractions[i] past cell cells[i]. Cells are at least one pixel wide, so a block of kPickBlock
// pixels can shuffle its cells out of as many: picks[i] is the two bytes of pixel i's, from the block's
// first.
inline constexpr int kPickBlock = 8;
struct CellColumns {
  const int32_t* cells;
  const int16_t* fractions;
  const int16_t* picks;
};

// Replaces each score by offset + gain * (score - prior, within kRatioLimit).
void apply_prior(const CellRows& rows, const CellColumns& columns, Score prior, int count, Score* scores);

}  // namespace skin
