// Vector kernels that make coverage: for each pixel, from 0 for no skin to 255 for skin.
#pragma once

#include <cstdint>

namespace skin {

void scale_probabilities(const int16_t* probabilities, int count, uint8_t* coverage);

// Halves both ways: the most of each two neighbours in two rows. `count` is the output's.
void halve_coverage(const uint8_t* upper, const uint8_t* lower, int count, uint8_t* out);

// out = min(coverage, limits), or with `invert`, min(255 - coverage, limits).
void limit_coverage(const uint8_t* coverage, bool invert, const uint8_t* limits, int count, uint8_t* out);

}  // namespace skin
