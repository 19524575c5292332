// Reads spans of any pixel format as plain bytes. What comes back may point into the frame itself,
// and can be read in whole vectors.
#pragma once

#include "util/span.h"
#include "view/frame.h"

namespace skin {

[[nodiscard]] Size component_size(const Frame& frame, int component);

// Starts fetching what read_samples() will want. The processor cannot foresee reads that skip most of a
// frame.
void prefetch(const Frame& frame, int component, int x, int y, int count);

// Samples of one component at its own resolution. `scratch` has room for count + kSlack.
[[nodiscard]] const uint8_t* read_samples(const Frame& frame, int component, int x, int y, int count,
                                          uint8_t* scratch);

// A sample of each component for each pixel. `x` is even.
[[nodiscard]] Pixels read_pixels(const Frame& frame, int x, int y, int count, PixelBuffer& scratch);

// The same, as RGB.
[[nodiscard]] Pixels read_rgb(const Frame& frame, int x, int y, int count, PixelBuffer& scratch);

}  // namespace skin
