// Between masks of a byte a pixel, as elements exchange them, and of a bit a pixel.
#pragma once

#include "util/bit_mask.h"
#include "view/frame.h"

namespace skin {

// Sets the pixels of `grey` that are 128 or more.
void pack_mask(const Frame& grey, BitMask& mask);

// Writes `value` where the mask is set, and 0 elsewhere.
void unpack_mask(const BitMask& mask, uint8_t value, const Frame& grey);

}  // namespace skin
