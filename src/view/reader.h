// Reads spans of any pixel format as plain bytes. What comes back may point into the frame itself,
// and can be read in whole vectors.
#pragma once

#include "util/span.h"
#include "view/frame.h"
#include "view/samples.h"

namespace skin {

[[nodiscard]] Size component_size(const Frame& frame, int component);

// How many bytes of each of a plane's rows hold pixels.
[[nodiscard]] int row_bytes(const Frame& frame, int plane);

// Whether no earlier component shares this one's plane.
[[nodiscard]] inline bool starts_plane(const PixelFormat& format, int component) {
  return component == 0 || format.components[component].plane != format.components[component - 1].plane;
}

// Samples of one component at its own resolution. `scratch` has room for count + kSlack.
[[nodiscard]] const uint8_t* read_samples(const Frame& frame, int component, int x, int y, int count,
                                          uint8_t* scratch);

// A sample of each component for each pixel. `x` is even.
[[nodiscard]] Pixels read_pixels(const Frame& frame, int x, int y, int count, PixelBuffer& scratch);

// The same, as RGB.
[[nodiscard]] Pixels read_rgb(const Frame& frame, int x, int y, int count, PixelBuffer& scratch);

// The same as read_pixels(), with the slack that a Source needs.
[[nodiscard]] Source copy_source(const Frame& frame, int x, int y, int count, PixelBuffer& scratch);

// Points kernels at the frame itself, wherever its next row can stand for their slack.
class SourceFinder {
 public:
  explicit SourceFinder(const Frame& frame);

  // `x` is even.
  [[nodiscard]] Source at(int x, int y, int count, PixelBuffer& scratch) const;

  // Starts fetching a span. The processor cannot foresee reads that skip most of a frame.
  void prefetch(int x, int y, int count) const;

 private:
  [[nodiscard]] const uint8_t* words_at(int component, int x, int y) const;

  const Frame& frame_;
  Source origin_{};
  int rows_in_place_;
};

}  // namespace skin
