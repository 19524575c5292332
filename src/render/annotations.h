// Lines over an output that is drawn already. `scratch` keeps its memory from frame to frame.
#pragma once

#include <span>

#include "group/label_map.h"
#include "regions/region.h"
#include "util/bit_mask.h"
#include "util/workers.h"

namespace skin {

void draw_borders(const LabelMap& superpixels, const Frame& out, BitMask& scratch, Workers& workers);
void draw_boxes(std::span<const Region> regions, const Frame& out, BitMask& scratch, Workers& workers);

}  // namespace skin
