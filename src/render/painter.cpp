#include "render/painter.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "render/render_kernels.h"
#include "view/sample_kernels.h"

namespace skin {
namespace {

constexpr int kPatternBytes = 12;  // a whole number of pixels in every format
constexpr SpanBuffer<uint8_t> kNoCoverage{};

void repeat_pattern(SpanBuffer<uint8_t, 4>& bytes) {
  for (size_t done = kPatternBytes; done < bytes.size(); done *= 2) {
    std::memcpy(&bytes[done], bytes.data(), std::min(done, bytes.size() - done));
  }
}

// `level` is on the 8-bit scale.
uint16_t encode(const PixelFormat& format, int component, float level) {
  const int top = (1 << format.depth) - 1;
  const bool stretches = format.colorimetry.full_range && component == 0;
  const float scale = stretches ? static_cast<float>(top) / 255 : static_cast<float>(1 << (format.depth - 8));
  return std::clamp<long>(std::lround(level * scale), 0, top) << format.shift;
}

}  // namespace

Painter::Painter(const Frame* under, const Paint& paint, const Frame& out)
    : under_(under), outside_(paint.outside), out_(out) {
  const PixelFormat& format = out.format;
  Colorimetry colorimetry = format.colorimetry;
  if (format.count == 1) colorimetry.kr = colorimetry.kb = 1.0 / 3;  // grey has no matrix
  const Colour black = from_rgb(colorimetry)({0, 0, 0});
  const Colour colour = from_rgb(colorimetry)(paint.rgb);

  planes_.reserve(format.count);
  for (int c = 0; c < format.count; ++c) {
    const Component& layout = format.components[c];
    auto plane = std::ranges::find(planes_, layout.plane, &Plane::index);
    if (plane == planes_.end()) {
      plane = planes_.emplace(planes_.end());
      plane->index = layout.plane;
      plane->black.fill(0xff);  // for padding bytes, which some sinks take for alpha
    } else {
      plane->packed_422 |= layout.x_shift != plane->layout.x_shift;
    }
    plane->layout = layout;
    if (c != kAlpha) add_component(*plane, c, black[c], colour[c], paint.opacity);
    if (c == kAlpha && paint.on_alpha) add_component(*plane, c, 255, 255, paint.opacity);
  }
  for (Plane& plane : planes_) {
    plane.is_coverage = under == nullptr && !outside_ && plane.layout.step == 1 && plane.black[0] == 0 &&
                        plane.colour[0] == 0xff && plane.opacity[0] == 0xff;
    for (auto* pattern : {&plane.black, &plane.colour, &plane.opacity}) repeat_pattern(*pattern);
  }
}

void Painter::add_component(Plane& plane, int component, float black, float colour, uint8_t opacity) const {
  const Component& layout = out_.format.components[component];
  const uint16_t black_code = encode(out_.format, component, black);
  const uint16_t colour_code = encode(out_.format, component, colour);
  const size_t bytes = divide_up(out_.format.depth, 8);
  for (int at = layout.offset; at < kPatternBytes; at += layout.step) {
    std::memcpy(&plane.black[at], &black_code, bytes);
    std::memcpy(&plane.colour[at], &colour_code, bytes);
    plane.opacity[at] = opacity;
  }
  plane.unchanged &= under_ == nullptr && black_code == colour_code;
}

void Painter::paint(const CoveredSpan& span) const {
  const auto [upper, lower] = span.rows;
  const bool has_lower = span.y + 1 < out_.size.height;
  for (const Plane& plane : planes_) {
    if (plane.layout.y_shift != 0) {
      paint_row(plane, span.x, span.y / 2, span.count, upper, has_lower ? lower : upper);
      continue;
    }
    paint_row(plane, span.x, span.y, span.count, upper, upper);
    if (has_lower) paint_row(plane, span.x, span.y + 1, span.count, lower, lower);
  }
}

void Painter::paint_row(const Plane& plane, int x, int y, int count, const uint8_t* upper,
                        const uint8_t* lower) const {
  const Component& layout = plane.layout;
  const int start = (x >> layout.x_shift) * layout.step;
  const int bytes = ((count + layout.x_shift) >> layout.x_shift) * layout.step;
  const uint8_t* base = under_ != nullptr ? under_->row(plane.index, y) + start : plane.black.data();
  uint8_t* out = out_.row(plane.index, y) + start;

  const bool uncovered = upper == nullptr && lower == nullptr;
  if (plane.unchanged || (uncovered && !outside_)) {
    std::memmove(out, base, bytes);
  } else if (plane.is_coverage) {
    std::memcpy(out, upper, bytes);
  } else {
    SpanBuffer<uint8_t, 4> weights;
    const uint8_t* coverage = cover_bytes(plane, count, upper != nullptr ? upper : kNoCoverage.data(),
                                          lower != nullptr ? lower : kNoCoverage.data(), weights.data());
    limit_coverage(coverage, outside_, plane.opacity.data(), bytes, weights.data());
    mix(base, plane.colour.data(), weights.data(), out_.format.depth, out_.format.shift, bytes, out);
  }
}

// The coverage of each byte of a plane's row. A chroma sample is covered if any of its pixels is.
const uint8_t* Painter::cover_bytes(const Plane& plane, int count, const uint8_t* upper, const uint8_t* lower,
                                    uint8_t* scratch) const {
  const Component& layout = plane.layout;
  const int samples = (count + layout.x_shift) >> layout.x_shift;
  if (layout.step == 1) {
    if (layout.x_shift == 0) return upper;
    halve_coverage(upper, lower, samples, scratch);
    return scratch;
  }

  SpanBuffer<uint8_t> halved;
  if (layout.x_shift != 0) halve_coverage(upper, lower, samples, halved.data());
  const uint8_t* coverage = layout.x_shift != 0 ? halved.data() : upper;
  const std::array copies{coverage, coverage, coverage, coverage};
  if (plane.packed_422) {
    SpanBuffer<uint8_t> chroma;
    interleave(std::span(copies).first(2), samples, chroma.data());
    std::array<const uint8_t*, 2> rows{upper, chroma.data()};
    if (out_.format.components[0].offset != 0) std::swap(rows[0], rows[1]);
    interleave(rows, 2 * samples, scratch);
  } else {
    interleave(std::span(copies).first(layout.step), samples, scratch);
  }
  return scratch;
}

}  // namespace skin
