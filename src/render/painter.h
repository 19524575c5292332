#pragma once

#include <array>
#include <vector>

#include "util/span.h"
#include "view/colour.h"
#include "view/frame.h"

namespace skin {

// A colour to lay over a picture, or over opaque black.
struct Paint {
  Colour rgb{};
  uint8_t opacity = 255;
  bool outside = false;   // paint what is not covered
  bool on_alpha = false;  // make it opaque too; otherwise alpha stays as it is
};

// The coverage of one span in two rows, which may share their chroma. Null is a row with none.
struct CoveredSpan {
  int x = 0;
  int y = 0;  // even
  int count = 0;
  std::array<const uint8_t*, 2> rows{};
};

// Paints in any pixel format, by treating each plane as a row of samples to mix with a repeating pattern.
class Painter {
 public:
  // With `under` null it paints over black. Otherwise `under` has the format of `out`, and may be `out`.
  Painter(const Frame* under, const Paint& paint, const Frame& out);

  void paint(const CoveredSpan& span) const;

 private:
  struct Plane {
    int index = 0;
    Component layout;         // of its most subsampled component
    bool packed_422 = false;  // luma and half-width chroma in one plane
    bool unchanged = true;    // the paint makes no difference to it
    bool is_coverage = false;
    SpanBuffer<uint8_t, 4> black;
    SpanBuffer<uint8_t, 4> colour;
    SpanBuffer<uint8_t, 4> opacity;
  };

  void add_component(Plane& plane, int component, float black, float colour, uint8_t opacity) const;
  void paint_row(const Plane& plane, int x, int y, int count, const uint8_t* upper,
                 const uint8_t* lower) const;
  const uint8_t* cover_bytes(const Plane& plane, int count, const uint8_t* upper, const uint8_t* lower,
                             uint8_t* scratch) const;

  const Frame* under_;
  bool outside_;
  const Frame& out_;
  std::vector<Plane> planes_;
};

}  // namespace skin
