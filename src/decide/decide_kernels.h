// Vector kernels from scores to bits.
#pragma once

#include <array>
#include <cstdint>

namespace skin {

// Sets a bit for each score above `cut`, in whole tiles.
void compare_scores(const float* scores, float cut, int count, uint8_t* bits);

// The luma steps that make one chroma skin. Those strictly inside the inner pair all do, and those not
// strictly inside the outer pair do not. Usually the pairs are the same.
struct LumaInterval {
  int8_t inner_after = 0;
  int8_t inner_before = 0;
  int8_t outer_after = 0;
  int8_t outer_before = 0;
};

struct IntervalTable {
  const LumaInterval* intervals;
  const float* scores;  // the YUV table, for lumas between the two pairs
  float cut;
};

// Two rows of luma and the row of chroma, half as wide, that they share.
struct ChromaBlock {
  std::array<const uint8_t*, 2> luma;
  const uint8_t* u;
  const uint8_t* v;
};

// The same bits as look_up_yuv() and compare_scores(), with one lookup for each chroma sample.
void compare_intervals(const IntervalTable& table, const ChromaBlock& block, int count,
                       const std::array<uint8_t*, 2>& bits);

}  // namespace skin
