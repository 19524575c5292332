#include "view/reader.h"

#include <hwy/cache_control.h>

#include "view/colour.h"
#include "view/sample_kernels.h"

namespace skin {

Size component_size(const Frame& frame, int component) {
  const Component& layout = frame.format.components[component];
  return {(frame.size.width + layout.x_shift) >> layout.x_shift,
          (frame.size.height + layout.y_shift) >> layout.y_shift};
}

void prefetch(const Frame& frame, int component, int x, int y, int count) {
  constexpr int kCacheLine = 64;
  const Component& layout = frame.format.components[component];
  if (component > 0 && layout.plane == frame.format.components[component - 1].plane) return;
  const int last_row = (frame.size.height - 1) >> layout.y_shift;
  const uint8_t* first = frame.row(layout.plane, std::min(y, last_row)) + x * layout.step;
  for (int i = 0; i < count * layout.step; i += kCacheLine) hwy::Prefetch(first + i);
}

const uint8_t* read_samples(const Frame& frame, int component, int x, int y, int count, uint8_t* scratch) {
  const PixelFormat& format = frame.format;
  const Component& layout = format.components[component];
  const int byte_in_word = layout.offset < layout.step ? layout.offset : layout.offset % layout.step;
  const uint8_t* words =
      frame.row(layout.plane, y) + layout.offset - byte_in_word + ptrdiff_t{x} * layout.step;
  const int whole_vectors = divide_up(count, kSlack) * kSlack;
  const int available = component_size(frame, component).width - x;
  if (layout.step == 1 && whole_vectors <= available) return words;
  const int shift = 8 * byte_in_word + format.shift + format.depth - 8;
  unpack(words, layout.step, shift, std::min(whole_vectors, available), scratch);
  return scratch;
}

Pixels read_pixels(const Frame& frame, int x, int y, int count, PixelBuffer& scratch) {
  Pixels pixels{};
  for (int c = 0; c < 3; ++c) {
    const Component& layout = frame.format.components[c];
    uint8_t* out = scratch.components[c].data();
    if (layout.x_shift == 0) {
      pixels[c] = read_samples(frame, c, x, y >> layout.y_shift, count, out);
      continue;
    }
    SpanBuffer<uint8_t> halved;
    const uint8_t* samples =
        read_samples(frame, c, x / 2, y >> layout.y_shift, divide_up(count, 2), halved.data());
    interleave(std::array{samples, samples}, divide_up(count, 2), out);
    pixels[c] = out;
  }
  return pixels;
}

Pixels read_rgb(const Frame& frame, int x, int y, int count, PixelBuffer& scratch) {
  const Pixels pixels = read_pixels(frame, x, y, count, scratch);
  if (!frame.format.colorimetry.yuv) return pixels;
  map_colours(to_rgb(frame.format.colorimetry), pixels, count, scratch.data());
  return scratch.view();
}

}  // namespace skin
