// Names that every kernel uses. Highway includes this once for each vector target.
#if defined(SKIN_UTIL_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKIN_UTIL_VECTORS_INL_H
#undef SKIN_UTIL_VECTORS_INL_H
#else
#define SKIN_UTIL_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include "util/span.h"

HWY_BEFORE_NAMESPACE();
namespace skin::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<uint8_t> kU8;
constexpr hn::ScalableTag<int8_t> kI8;
constexpr hn::ScalableTag<uint16_t> kU16;
constexpr hn::ScalableTag<int16_t> kI16;
constexpr hn::ScalableTag<uint32_t> kU32;
constexpr hn::ScalableTag<int32_t> kI32;
constexpr hn::ScalableTag<float> kF32;
constexpr int kBytes = hn::MaxLanes(kU8);
constexpr int kFloats = hn::MaxLanes(kF32);
static_assert(kBytes <= kSlack);

using Bytes = hn::Vec<decltype(kU8)>;
using Shorts = hn::Vec<decltype(kI16)>;
using Ints = hn::Vec<decltype(kI32)>;
using Floats = hn::Vec<decltype(kF32)>;

HWY_INLINE Floats splat(float value) {
  return hn::Set(kF32, value);
}

HWY_INLINE Floats clamp(Floats value, float low, float high) {
  return hn::Min(hn::Max(value, splat(low)), splat(high));
}

HWY_INLINE Ints load_ints(const uint8_t* bytes) {
  return hn::PromoteTo(kI32, hn::LoadU(hn::Rebind<uint8_t, decltype(kI32)>(), bytes));
}

HWY_INLINE Floats load_floats(const uint8_t* bytes) {
  return hn::ConvertTo(kF32, load_ints(bytes));
}

struct Colours {
  Floats first, second, third;
};

HWY_INLINE Colours load_colours(const Pixels& pixels, int index) {
  return {load_floats(pixels[0] + index), load_floats(pixels[1] + index), load_floats(pixels[2] + index)};
}

// One row of a ColourMap.
HWY_INLINE Floats weigh(const std::array<float, 4>& row, const Colours& colours) {
  return splat(row[0]) * colours.first + splat(row[1]) * colours.second + splat(row[2]) * colours.third +
         splat(row[3]);
}

// Saturates.
HWY_INLINE void store_bytes(Ints values, uint8_t* bytes) {
  const hn::Rebind<uint8_t, decltype(kI32)> narrow;
  hn::StoreU(hn::DemoteTo(narrow, values), narrow, bytes);
}

// Bit i is lane i.
template <class D>
HWY_INLINE uint64_t bits_of(D tag, hn::Mask<D> mask) {
  uint64_t bits = 0;
  hn::StoreMaskBits(tag, mask, reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

}  // namespace skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
