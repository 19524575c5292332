#include "view/reader.h"

#include <hwy/cache_control.h>

#include <cstring>

#include "view/colour.h"
#include "view/sample_kernels.h"

namespace skin {

Size component_size(const Frame& frame, int component) {
  const Component& layout = frame.format.components[component];
  return {(frame.size.width + layout.x_shift) >> layout.x_shift,
          (frame.size.height + layout.y_shift) >> layout.y_shift};
}

int row_bytes(const Frame& frame, int plane) {
  int bytes = 0;
  for (int c = 0; c < frame.format.count; ++c) {
    const Component& layout = frame.format.components[c];
    if (layout.plane == plane) bytes = std::max(bytes, component_size(frame, c).width * layout.step);
  }
  return bytes;
}

namespace {

// `x` and `y` are at the component's own resolution.
Samples samples_at(const Frame& frame, int component, int x, int y) {
  const PixelFormat& format = frame.format;
  const Component& layout = format.components[component];
  const int byte_in_word = layout.offset < layout.step ? layout.offset : layout.offset % layout.step;
  return {frame.row(layout.plane, y) + layout.offset - byte_in_word + ptrdiff_t{x} * layout.step, layout.step,
          layout.x_shift, 8 * byte_in_word + format.shift + format.depth - 8};
}

}  // namespace

const uint8_t* read_samples(const Frame& frame, int component, int x, int y, int count, uint8_t* scratch) {
  const Samples samples = samples_at(frame, component, x, y);
  const int whole_vectors = divide_up(count, kSlack) * kSlack;
  const int available = component_size(frame, component).width - x;
  if (samples.step == 1 && whole_vectors <= available) return samples.words;
  unpack(samples.words, samples.step, samples.shift, std::min(whole_vectors, available), scratch);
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

Source copy_source(const Frame& frame, int x, int y, int count, PixelBuffer& scratch) {
  const Pixels pixels = read_pixels(frame, x, y, count, scratch);
  for (int c = 0; c < 3; ++c) std::memmove(scratch.components[c].data(), pixels[c], count);
  return source_of(scratch.view());
}

SourceFinder::SourceFinder(const Frame& frame) : frame_(frame), rows_in_place_(frame.size.height) {
  for (int c = 0; c < 3; ++c) {
    const Component& layout = frame.format.components[c];
    const bool slack_follows = frame.strides[layout.plane] >= kSamplesSlack;
    rows_in_place_ =
        std::min(rows_in_place_, slack_follows ? (component_size(frame, c).height - 1) << layout.y_shift : 0);
    origin_[c] = samples_at(frame, c, 0, 0);
  }
}

const uint8_t* SourceFinder::words_at(int component, int x, int y) const {
  const Component& layout = frame_.format.components[component];
  return origin_[component].words + (y >> layout.y_shift) * frame_.strides[layout.plane] +
         (x >> layout.x_shift) * layout.step;
}

Source SourceFinder::at(int x, int y, int count, PixelBuffer& scratch) const {
  if (y >= rows_in_place_) return copy_source(frame_, x, y, count, scratch);
  Source source = origin_;
  for (int c = 0; c < 3; ++c) source[c].words = words_at(c, x, y);
  return source;
}

void SourceFinder::prefetch(int x, int y, int count) const {
  constexpr int kCacheLine = 64;
  for (int c = 0; c < 3 && y < frame_.size.height; ++c) {
    if (!starts_plane(frame_.format, c)) continue;
    const uint8_t* words = words_at(c, x, y);
    for (int i = 0, bytes = count * origin_[c].step >> origin_[c].x_shift; i < bytes; i += kCacheLine)
      hwy::Prefetch(words + i);
  }
}

}  // namespace skin
