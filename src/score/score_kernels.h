// Vector kernels from colours to scores. A score is the logit of the probability of skin.
#pragma once

#include <cstdint>

#include "util/span.h"
#include "view/colour.h"

namespace skin {

// A YUV table is [V][U][Y]. With these steps it stays within 3 RGB levels of nearly any colour.
inline constexpr int kChromaShift = 1;
inline constexpr int kLumaShift = 2;
inline constexpr int kChromaSteps = 256 >> kChromaShift;
inline constexpr int kLumaSteps = 256 >> kLumaShift;

// The fixed rules' scores. The hsv rule also asks that the hue fits in all eight neighbours.
inline constexpr float kRulePasses = 100;
inline constexpr float kOnlyHueFits = -100;
inline constexpr float kRuleFails = -200;

void look_up_rgb(const float* table, int bins, const Pixels& rgb, int count, float* scores);

// The same from pixels of 3 or 4 bytes, without taking them apart first. Reads up to kPackedSlack bytes past
// them.
inline constexpr int kPackedSlack = 4 * kSlack;
void look_up_packed_rgb(const float* table, int bins, const PixelFormat& format, const uint8_t* bytes,
                        int count, float* scores);

void look_up_yuv(const float* table, const Pixels& yuv, int count, float* scores);

// By OpenCV's 8-bit hue and saturation, bit for bit.
void look_up_hue_saturation(const float* table, const Pixels& rgb, int count, float* scores);

void apply_hsv_rule(const Pixels& rgb, int count, float* scores);
void apply_rgb_rule(const Pixels& rgb, int count, float* scores);

// Adds `reward` less the squared length of each mapped colour, but takes away no more than `penalty`.
void add_likeness(const ColourMap& to_deviations, float reward, float penalty, const Pixels& pixels,
                  int count, float* scores);

// Replaces each score by the probability that score + shift stands for, within 0.001.
void to_probabilities(float shift, int count, float* scores);

}  // namespace skin
