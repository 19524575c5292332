// The one output that may change the pixel format: it copies components, and adds the mask as a fourth.
#include <cstring>

#include "decide/decide_kernels.h"
#include "render/render.h"
#include "view/reader.h"
#include "view/sample_kernels.h"

namespace skin {
namespace {

void write_packed(const Frame& frame, const uint8_t* alpha, int x, int y, int count, const Frame& out) {
  PixelBuffer scratch;
  const Pixels pixels = read_pixels(frame, x, y, count, scratch);
  std::array<const uint8_t*, 4> in_order{};
  for (int c = 0; c < 4; ++c) in_order[out.format.components[c].offset] = c == kAlpha ? alpha : pixels[c];
  SpanBuffer<uint8_t, 4> packed;
  interleave(in_order, count, packed.data());
  std::memcpy(out.row(0, y) + in_order.size() * x, packed.data(), in_order.size() * count);
}

void write_planar(const Frame& frame, const uint8_t* alpha, int x, int y, int count, const Frame& out) {
  std::memcpy(out.row(out.format.components[kAlpha].plane, y) + x, alpha, count);
  for (int c = 0; c < 3; ++c) {
    const Component& from = frame.format.components[c];
    const Component& to = out.format.components[c];
    if ((y & to.y_shift) != 0) continue;
    const int samples = (count + to.x_shift) >> to.x_shift;
    SpanBuffer<uint8_t> scratch;
    const uint8_t* source = read_samples(frame, c, x >> from.x_shift, y >> from.y_shift,
                                         (count + from.x_shift) >> from.x_shift, scratch.data());
    if (from.x_shift < to.x_shift) {
      unpack(source, 2, 0, samples, scratch.data());
      source = scratch.data();
    }
    std::memcpy(out.row(to.plane, y >> to.y_shift) + (x >> to.x_shift), source, samples);
  }
}

}  // namespace

void draw_alpha(const Frame& frame, const BitMask& mask, const Frame& out, Workers& workers) {
  const auto write = out.format.components[kAlpha].step == 1 ? write_planar : write_packed;
  workers.split(frame.size.height, [&](int begin, int end) {
    SpanBuffer<uint8_t> alpha;
    for (int y = begin; y < end; ++y) {
      for_each_span(0, frame.size.width, [&](int x, int count) {
        expand_bits(mask.bytes(x, y), count, alpha.data());
        write(frame, alpha.data(), x, y, count, out);
      });
    }
  });
}

}  // namespace skin
