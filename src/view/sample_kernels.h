// Vector kernels that move and convert samples.
#pragma once

#include <cstdint>
#include <span>

#include "util/span.h"
#include "view/colour.h"

namespace skin {

// Takes the 8 bits at `shift` from each little-endian word of `step` bytes. Reads only `count` words.
void unpack(const uint8_t* words, int step, int shift, int count, uint8_t* out);

// Takes a byte from each of two to four rows in turn.
void interleave(std::span<const uint8_t* const> rows, int count, uint8_t* out);

// Rounds and clips. `out` may be `pixels`.
void map_colours(const ColourMap& map, const Pixels& pixels, int count, const MutablePixels& out);

// out = base + (paint - base) * weight / 255, for `bytes` bytes of samples that have `depth` bits above
// `shift` unused ones. A 16-bit sample takes its weight from its first byte. Touches nothing past `bytes`.
void mix(const uint8_t* base, const uint8_t* paint, const uint8_t* weights, int depth, int shift, int bytes,
         uint8_t* out);

// mix() of two rows with one weight, while the `upcoming` two are fetched.
void blend(const std::array<const uint8_t*, 2>& rows, const std::array<const uint8_t*, 2>& upcoming,
           uint8_t weight, const PixelFormat& format, int bytes, uint8_t* out);

// out[i] is the sum of the four bytes at row + starts[i], each times its byte of weights[i], over 128.
// `dense` promises that the starts rise by 0 to 4 each, which is faster.
void resample(const uint8_t* row, const uint32_t* starts, const uint32_t* weights, bool dense, int count,
              uint8_t* out);

}  // namespace skin
