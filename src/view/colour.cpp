#include "view/colour.h"

namespace skin {
namespace {

constexpr float kChromaZero = 128;

struct Range {
  float black;
  float luma_gain;
  float chroma_gain;
};

Range range_of(const Colorimetry& colorimetry) {
  return colorimetry.full_range ? Range{0, 1, 1} : Range{16, 219.F / 255, 224.F / 255};
}

}  // namespace

ColourMap ColourMap::scaling(const Colour& gains, const Colour& offsets) {
  return {{{{gains[0], 0, 0, offsets[0]}, {0, gains[1], 0, offsets[1]}, {0, 0, gains[2], offsets[2]}}}};
}

Colour ColourMap::operator()(const Colour& colour) const {
  Colour mapped{};
  for (int i = 0; i < 3; ++i) {
    mapped[i] = rows[i][0] * colour[0] + rows[i][1] * colour[1] + rows[i][2] * colour[2] + rows[i][3];
  }
  return mapped;
}

ColourMap ColourMap::then(const ColourMap& next) const {
  ColourMap both;
  for (int i = 0; i < 3; ++i) {
    both.rows[i] = {0, 0, 0, next.rows[i][3]};
    for (int j = 0; j < 4; ++j) {
      for (int k = 0; k < 3; ++k) both.rows[i][j] += next.rows[i][k] * rows[k][j];
    }
  }
  return both;
}

ColourMap to_rgb(const Colorimetry& colorimetry) {
  if (!colorimetry.yuv) return {};
  const auto kr = static_cast<float>(colorimetry.kr);
  const auto kb = static_cast<float>(colorimetry.kb);
  const float kg = 1 - kr - kb;
  const auto [black, luma_gain, chroma_gain] = range_of(colorimetry);
  return ColourMap::scaling({1, 1, 1}, {-black, -kChromaZero, -kChromaZero})
      .then(ColourMap::scaling({1 / luma_gain, 2 * (1 - kb) / chroma_gain, 2 * (1 - kr) / chroma_gain}, {}))
      .then({{{{1, 0, 1, 0}, {1, -kb / kg, -kr / kg, 0}, {1, 1, 0, 0}}}});
}

ColourMap from_rgb(const Colorimetry& colorimetry) {
  if (!colorimetry.yuv) return {};
  const auto kr = static_cast<float>(colorimetry.kr);
  const auto kb = static_cast<float>(colorimetry.kb);
  const float kg = 1 - kr - kb;
  const auto [black, luma_gain, chroma_gain] = range_of(colorimetry);
  const ColourMap differences{{{{kr, kg, kb, 0}, {-kr, -kg, 1 - kb, 0}, {1 - kr, -kg, -kb, 0}}}};
  return differences.then(
      ColourMap::scaling({luma_gain, chroma_gain / (2 * (1 - kb)), chroma_gain / (2 * (1 - kr))},
                         {black, kChromaZero, kChromaZero}));
}

}  // namespace skin
