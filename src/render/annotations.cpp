#include "render/annotations.h"

#include <algorithm>

#include "render/render.h"

namespace skin {
namespace {

// These show on black, white and skin.
constexpr Colour kBorderColour{0, 160, 255};
constexpr Colour kBoxColour{0, 208, 0};

}  // namespace

void draw_borders(const LabelMap& superpixels, const Frame& out, BitMask& scratch, Workers& workers) {
  const auto label = [&](int x, int y) {
    return superpixels.labels.row(std::max(y, 0) >> superpixels.shift)[std::max(x, 0) >> superpixels.shift];
  };
  scratch.resize(out.size);
  scratch.clear();
  for (int y = 0; y < out.size.height; ++y) {
    for (int x = 0; x < out.size.width; ++x) {
      if (label(x, y) != label(x - 1, y) || label(x, y) != label(x, y - 1)) scratch.set(x, y);
    }
  }
  draw_opaque(scratch, kBorderColour, out, workers);
}

void draw_boxes(std::span<const Region> regions, const Frame& out, BitMask& scratch, Workers& workers) {
  if (regions.empty()) return;
  const int thickness = 2 + std::min(out.size.width, out.size.height) / 500;
  scratch.resize(out.size);
  scratch.clear();
  for (const Region& region : regions) {
    const auto [left, top, width, height] = region.box;
    for (int y = 0; y < height; ++y) {
      const int reach = std::min(y, height - 1 - y) < thickness ? width : std::min(thickness, width);
      scratch.fill(left, left + reach, top + y);
      scratch.fill(left + width - reach, left + width, top + y);
    }
  }
  draw_opaque(scratch, kBoxColour, out, workers);
}

}  // namespace skin
