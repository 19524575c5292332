// Vector kernels of SLIC (Achanta et al., 2012).
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "score/score.h"
#include "util/span.h"
#include "view/colour.h"

namespace skin {

// L, a, b, and x and y scaled by compactness over size, so that plain distance is SLIC's.
inline constexpr int kCoordinates = 5;

// CIELAB from sRGB, linearised about mid-grey. sRGB's curve nearly cancels Lab's cube root, so distances stay
// close to Lab's except among saturated colours, and any frame's components get there in one step.
inline constexpr ColourMap kRgbToLab{
    {{{0.084F, 0.283F, 0.029F, 0}, {0.378F, -0.578F, 0.200F, 0}, {0.133F, 0.414F, -0.547F, 0}}}};

struct Centre {
  std::array<float, kCoordinates> position{};
  int32_t label = 0;
};

// Pixels, and where they are.
struct Points {
  Pixels colours;
  const float* xs;
  const float* ys;
};

// Labels each point with the nearest centre, or the first of several.
void find_nearest(std::span<const Centre* const> centres, const ColourMap& to_lab, const Points& points,
                  int count, int32_t* labels);

// out[i] = scores[i >> shift], for a shift of up to 2.
void repeat_scores(const Score* scores, int shift, int count, Score* out);

}  // namespace skin
