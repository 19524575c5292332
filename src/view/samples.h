#pragma once

#include <array>
#include <cstdint>

#include "util/span.h"

namespace skin {

// One component of a run of pixels, wherever it lies. Kernels read up to kSamplesSlack bytes past the run.
struct Samples {
  const uint8_t* words;  // the first pixel's; little-endian
  int step = 1;          // bytes in a word
  int x_shift = 0;       // 1 if two pixels share a word
  int shift = 0;         // bits below the top 8 of the sample
};

inline constexpr int kSamplesSlack = 96;

using Source = std::array<Samples, 3>;

inline Source source_of(const Pixels& pixels) {
  return {{{pixels[0]}, {pixels[1]}, {pixels[2]}}};
}

}  // namespace skin
