// Erosion and dilation by a 3 x 3 square. Outside the frame counts as set for one and clear for the other.
#pragma once

#include "util/bit_mask.h"
#include "util/workers.h"

namespace skin {

void erode(const BitMask& mask, BitMask& out, Workers& workers);
void dilate(const BitMask& mask, BitMask& out, Workers& workers);

// An opening, then a closing: drops specks and fills pinholes.
void open_and_close(BitMask& mask, BitMask& scratch, Workers& workers);

}  // namespace skin
