// Draws the outputs. Detector::process() says which formats each can go to.
#pragma once

#include <cstdint>

#include "score/score_field.h"
#include "util/bit_mask.h"
#include "util/workers.h"
#include "view/colour.h"
#include "view/frame.h"

namespace skin {

void draw_mask(const BitMask& mask, const Frame& out, Workers& workers);
void draw_probability(const ScoreField& field, Score shift, const Frame& out, Workers& workers);
void draw_overlay(const Frame& frame, const BitMask& mask, uint32_t argb, const Frame& out, Workers& workers);
void draw_cutout(const Frame& frame, const BitMask& mask, const Frame& out, Workers& workers);
void draw_alpha(const Frame& frame, const BitMask& mask, const Frame& out, Workers& workers);

// Over what `out` holds already.
void draw_opaque(const BitMask& mask, const Colour& rgb, const Frame& out, Workers& workers);

}  // namespace skin
