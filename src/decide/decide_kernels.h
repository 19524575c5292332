// Vector kernels from scores to bits, and from bits to bytes.
#pragma once

#include <array>
#include <cstdint>

#include "score/score.h"

namespace skin {

// Sets a bit for each score above `cut`, in whole tiles.
void compare_scores(const Score* scores, Score cut, int count, uint8_t* bits);

// 255 for each set bit, and 0 for each other.
void expand_bits(const uint8_t* bits, int count, uint8_t* bytes);

// Two rows of luma and the row of chroma, half as wide, that they share.
struct ChromaBlock {
  std::array<const uint8_t*, 2> luma;
  const uint8_t* u;
  const uint8_t* v;
  std::array<const uint8_t*, 3> upcoming;  // memory that the next block will want
};

// The same bits as locate_yuv(), look_up() and compare_scores(), with one lookup for four pixels.
// `skin_lumas` has, for each chroma of the YUV table, a bit for each luma step that is skin.
void look_up_decisions(const uint64_t* skin_lumas, const ChromaBlock& block, int count,
                       const std::array<uint8_t*, 2>& bits);

}  // namespace skin
