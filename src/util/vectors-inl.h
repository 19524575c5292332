// Names that every kernel uses. Highway includes this once for each vector target.
#if defined(SKIN_UTIL_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKIN_UTIL_VECTORS_INL_H
#undef SKIN_UTIL_VECTORS_INL_H
#else
#define SKIN_UTIL_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstring>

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
constexpr int kShorts = hn::MaxLanes(kI16);
constexpr int kFloats = hn::MaxLanes(kF32);
static_assert(kBytes <= kSlack);

using Bytes = hn::Vec<decltype(kU8)>;
using Shorts = hn::Vec<decltype(kI16)>;
using Ints = hn::Vec<decltype(kI32)>;
using Floats = hn::Vec<decltype(kF32)>;

HWY_INLINE Floats splat(float value) {
  return hn::Set(kF32, value);
}

HWY_INLINE Shorts shorts(int value) {
  return hn::Set(kI16, static_cast<int16_t>(value));
}

template <class V>
HWY_INLINE V clamp(V value, hn::TFromV<V> low, hn::TFromV<V> high) {
  return hn::Min(hn::Max(value, hn::Set(hn::DFromV<V>(), low)), hn::Set(hn::DFromV<V>(), high));
}

// Bytes shuffle only within blocks of 16. Block i of the result comes from address_of(i).
template <class D, class AddressOf>
HWY_INLINE hn::Vec<D> load_blocks(D tag, const AddressOf& address_of, int first = 0) {
  constexpr int kBlocks = hn::MaxLanes(D()) * sizeof(hn::TFromD<D>) / 16;
  if constexpr (kBlocks == 1) {
    return hn::LoadU(tag, address_of(first));
  } else {
    const hn::Half<D> half;
    return hn::Combine(tag, load_blocks(half, address_of, first + kBlocks / 2),
                       load_blocks(half, address_of, first));
  }
}

// A shuffle that fills each 32-bit lane with its first byte.
HWY_INLINE Bytes lane_starts() {
  alignas(16) static constexpr std::array<uint8_t, 16> kStarts{0, 0, 0, 0, 4,  4,  4,  4,
                                                               8, 8, 8, 8, 12, 12, 12, 12};
  return hn::LoadDup128(kU8, kStarts.data());
}

// out[i] is what starts at table[indices[i]]. Plain loads beat a gather instruction on most processors, the
// more so with two indices to a load.
template <int kCount, class Entry, class Item>
HWY_INLINE void fetch(const Entry* table, const uint32_t* indices, Item* HWY_RESTRICT out) {
  static_assert(std::endian::native == std::endian::little);
  HWY_UNROLL(32)
  for (int i = 0; i < kCount; i += 2) {
    uint64_t pair = 0;
    std::memcpy(&pair, indices + i, sizeof pair);
    asm("" : "+r"(pair));  // or the compiler makes a gather of them
    std::memcpy(out + i, table + static_cast<uint32_t>(pair), sizeof(Item));
    std::memcpy(out + i + 1, table + (pair >> 32), sizeof(Item));
  }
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
