// Vector kernels from colours to scores: each method finds a pixel's entry in a table, and looks it up.
#pragma once

#include <array>
#include <cstdint>

#include "score/score.h"
#include "util/span.h"
#include "view/colour.h"
#include "view/samples.h"

namespace skin {

// A YUV table is [V][U][Y]. With these steps it stays within 3 RGB levels of nearly any colour.
inline constexpr int kChromaShift = 1;
inline constexpr int kLumaShift = 2;
inline constexpr int kChromaSteps = 256 >> kChromaShift;
inline constexpr int kLumaSteps = 256 >> kLumaShift;

void locate_yuv(const Source& yuv, int count, uint32_t* entries);
void locate_rgb(int bins, const Source& rgb, int count, uint32_t* entries);
void locate_hue_saturation(const Source& rgb, int count, uint32_t* entries);  // OpenCV's, bit for bit

// The fixed rules need no table. The hsv rule also asks that the hue fits in all eight neighbours.
inline constexpr Score kRuleFails = -kLargestScore;
inline constexpr Score kOnlyHueFits = -kLargestScore / 2;
inline constexpr Score kRulePasses = kLargestScore / 2;
void apply_hsv_rule(const Source& rgb, int count, Score* scores);
void apply_rgb_rule(const Source& rgb, int count, Score* scores);

void look_up(const Score* table, const uint32_t* entries, int count, Score* scores);

// Raises each score that equals to_score(cut) by the least step, if its unrounded logit is above `cut`.
void break_ties(const float* logits, const uint32_t* entries, float cut, int count, Score* scores);

// Adds `reward` less the squared length of each mapped colour, but takes away no more than `penalty`.
void add_likeness(const ColourMap& to_deviations, float reward, float penalty, const Pixels& pixels,
                  int count, Score* scores);

// Replaces each score by the probability that score + shift stands for, within 0.001.
inline constexpr int kCertain = INT16_MAX;  // a probability of 1
void to_probabilities(Score shift, int count, Score* scores);

}  // namespace skin
