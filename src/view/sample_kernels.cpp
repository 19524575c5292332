#include "view/sample_kernels.h"

#include <hwy/cache_control.h>

#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "view/sample_kernels.cpp"
#include <hwy/foreach_target.h>

#include "util/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skin::HWY_NAMESPACE {
namespace {

template <class D>
HWY_INLINE hn::Vec<D> load_shifted(D tag, const uint8_t* words, int shift) {
  return hn::ShiftRightSame(hn::BitCast(tag, hn::LoadU(kU8, words)), shift);
}

// The low half of each lane of both vectors.
template <class D, class V>
HWY_INLINE hn::Vec<D> narrow(D tag, V first, V second) {
  return hn::ConcatEven(tag, hn::BitCast(tag, second), hn::BitCast(tag, first));
}

template <int kStep>
HWY_INLINE Bytes unpack_vector(const uint8_t* words, int shift) {
  if constexpr (kStep == 1) {
    return hn::LoadU(kU8, words);
  } else if constexpr (kStep == 2) {
    return narrow(kU8, load_shifted(kU16, words, shift), load_shifted(kU16, words + kBytes, shift));
  } else if constexpr (kStep == 3) {
    Bytes first;
    Bytes second;
    Bytes third;
    hn::LoadInterleaved3(kU8, words, first, second, third);
    if (shift == 0) return first;
    return shift == 8 ? second : third;
  } else {
    const uint8_t* rest = words + kBytes + kBytes;
    return narrow(kU8,
                  narrow(kU16, load_shifted(kU32, words, shift), load_shifted(kU32, words + kBytes, shift)),
                  narrow(kU16, load_shifted(kU32, rest, shift), load_shifted(kU32, rest + kBytes, shift)));
  }
}

template <int kStep>
void unpack_words(const uint8_t* words, int shift, ptrdiff_t count, uint8_t* out) {
  ptrdiff_t i = 0;
  for (; i + kBytes <= count; i += kBytes)
    hn::StoreU(unpack_vector<kStep>(words + i * kStep, shift), kU8, out + i);
  if (i == count) return;
  std::array<uint8_t, size_t{kBytes} * kStep> tail{};
  std::memcpy(tail.data(), words + i * kStep, (count - i) * kStep);
  hn::StoreU(unpack_vector<kStep>(tail.data(), shift), kU8, out + i);
}

void unpack(const uint8_t* words, int step, int shift, int count, uint8_t* out) {
  if (step == 1) unpack_words<1>(words, shift, count, out);
  if (step == 2) unpack_words<2>(words, shift, count, out);
  if (step == 3) unpack_words<3>(words, shift, count, out);
  if (step == 4) unpack_words<4>(words, shift, count, out);
}

void interleave(std::span<const uint8_t* const> rows, int count, uint8_t* HWY_RESTRICT out) {
  for (int i = 0; i < count; i += kBytes, out += rows.size() * kBytes) {
    const Bytes first = hn::LoadU(kU8, rows[0] + i);
    const Bytes second = hn::LoadU(kU8, rows[1] + i);
    if (rows.size() == 2) {
      hn::StoreInterleaved2(first, second, kU8, out);
    } else if (rows.size() == 3) {
      hn::StoreInterleaved3(first, second, hn::LoadU(kU8, rows[2] + i), kU8, out);
    } else {
      hn::StoreInterleaved4(first, second, hn::LoadU(kU8, rows[2] + i), hn::LoadU(kU8, rows[3] + i), kU8,
                            out);
    }
  }
}

// Byte k of every 32-bit lane goes through as one vector of floats, which needs no shuffles.
void map_colours(ColourMap map, Pixels pixels, int count, MutablePixels out) {
  const Ints low_byte = hn::Set(kI32, 0xff);
  for (int i = 0; i < count; i += kBytes) {
    std::array<Ints, 3> mapped{hn::Zero(kI32), hn::Zero(kI32), hn::Zero(kI32)};
    HWY_UNROLL(4)
    for (int shift = 0; shift < 32; shift += 8) {
      const auto component = [&](int c) HWY_ATTR {
        return hn::ConvertTo(kF32, load_shifted(kI32, pixels[c] + i, shift) & low_byte);
      };
      const Colours colours{component(0), component(1), component(2)};
      HWY_UNROLL(3)
      for (int c = 0; c < 3; ++c)
        mapped[c] =
            mapped[c] | hn::ShiftLeftSame(clamp(hn::NearestInt(weigh(map.rows[c], colours)), 0, 255), shift);
    }
    for (int c = 0; c < 3; ++c) hn::StoreU(hn::BitCast(kU8, mapped[c]), kU8, out[c] + i);
  }
}

// Samples and weights are in the low bits of 16-bit lanes.
template <class V>
HWY_INLINE V mix_lanes(V base, V paint, V weights) {
  const Shorts fraction = hn::BitCast(kI16, hn::Or(hn::ShiftLeft<7>(weights), hn::ShiftRight<1>(weights)));
  return base + hn::BitCast(kU16, hn::MulFixedPoint15(hn::BitCast(kI16, paint - base), fraction));
}

HWY_INLINE Bytes mix_vector(const uint8_t* base, const uint8_t* paint, Bytes weights, int depth, int shift) {
  const auto low_byte = hn::Set(kU16, 0xff);
  const auto both_weights = hn::BitCast(kU16, weights);
  if (depth > 8) {
    const auto mixed =
        mix_lanes(load_shifted(kU16, base, shift), load_shifted(kU16, paint, shift), both_weights & low_byte);
    return hn::BitCast(kU8, hn::ShiftLeftSame(mixed, shift));
  }
  const auto bases = hn::BitCast(kU16, hn::LoadU(kU8, base));
  const auto paints = hn::BitCast(kU16, hn::LoadU(kU8, paint));
  const auto even = mix_lanes(bases & low_byte, paints & low_byte, both_weights & low_byte);
  const auto odd =
      mix_lanes(hn::ShiftRight<8>(bases), hn::ShiftRight<8>(paints), hn::ShiftRight<8>(both_weights));
  return hn::BitCast(kU8, even | hn::ShiftLeft<8>(odd));
}

template <class WeightsAt>
HWY_INLINE void mix_row(const uint8_t* base, const uint8_t* paint, const WeightsAt& weights_at, int depth,
                        int shift, int bytes, uint8_t* out) {
  int i = 0;
  for (; i + kBytes <= bytes; i += kBytes)
    hn::StoreU(mix_vector(base + i, paint + i, weights_at(i), depth, shift), kU8, out + i);
  if (i == bytes) return;
  std::array<std::array<uint8_t, kBytes>, 2> tails{};
  std::memcpy(tails[0].data(), base + i, bytes - i);
  std::memcpy(tails[1].data(), paint + i, bytes - i);
  hn::StoreU(mix_vector(tails[0].data(), tails[1].data(), weights_at(i), depth, shift), kU8, tails[0].data());
  std::memcpy(out + i, tails[0].data(), bytes - i);
}

void mix(const uint8_t* base, const uint8_t* paint, const uint8_t* weights, int depth, int shift, int bytes,
         uint8_t* out) {
  mix_row(
      base, paint, [=](int i) HWY_ATTR { return hn::LoadU(kU8, weights + i); }, depth, shift, bytes, out);
}

void blend(std::array<const uint8_t*, 2> rows, std::array<const uint8_t*, 2> upcoming, uint8_t weight,
           const PixelFormat& format, int bytes, uint8_t* out) {
  const auto weights_at = [=](int i) HWY_ATTR {
    for (const uint8_t* row : upcoming) hwy::Prefetch(row + i);
    return hn::Set(kU8, weight);
  };
  mix_row(rows[0], rows[1], weights_at, format.depth, format.shift, bytes, out);
}

// The taps of four pixels in one shuffle, if they lie within 16 bytes.
HWY_INLINE void shuffle_taps(const uint8_t* row, const uint32_t* starts, uint32_t* taps) {
  const auto first_bytes = hn::LoadU(kU32, starts) - hn::Broadcast<0>(hn::LoadU(kU32, starts));
  const Bytes picks = hn::TableLookupBytes(hn::BitCast(kU8, first_bytes), lane_starts()) +
                      hn::BitCast(kU8, hn::Set(kU32, 0x03020100));
  const Bytes blocks = load_blocks(kU8, [=](ptrdiff_t block) { return row + starts[4 * block]; });
  hn::Store(hn::BitCast(kU32, hn::TableLookupBytes(blocks, picks)), kU32, taps);
}

void resample(const uint8_t* row, const uint32_t* starts, const uint32_t* weights, bool dense, int count,
              uint8_t* out) {
  SpanBuffer<uint32_t> taps;
  for (int i = 0; i < count; i += kBytes) {
    if (dense) {
      for (int part = i; part < i + kBytes; part += kFloats) shuffle_taps(row, starts + part, &taps[part]);
    } else {
      fetch<kBytes>(row, starts + i, &taps[i]);
    }
  }
  const auto low_byte = hn::Set(kU16, 0xff);
  // Each pixel's sum is the two halves of a 32-bit lane.
  const auto halves = [&](int i) HWY_ATTR {
    const auto values = hn::BitCast(kU16, hn::Load(kU32, &taps[i]));
    const auto factors = hn::BitCast(kU16, hn::LoadU(kU32, weights + i));
    return (values & low_byte) * (factors & low_byte) +
           hn::ShiftRight<8>(values) * hn::ShiftRight<8>(factors);
  };
  const auto sums = [&](int i) HWY_ATTR {
    const auto first = halves(i);
    const auto second = halves(i + kFloats);
    return hn::ShiftRight<7>(hn::ConcatEven(kU16, second, first) + hn::ConcatOdd(kU16, second, first) +
                             hn::Set(kU16, 64));
  };
  for (int i = 0; i < count; i += kBytes) hn::StoreU(narrow(kU8, sums(i), sums(i + kShorts)), kU8, out + i);
}

}  // namespace
}  // namespace skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skin {

HWY_EXPORT(unpack);
void unpack(const uint8_t* words, int step, int shift, int count, uint8_t* out) {
  HWY_DYNAMIC_DISPATCH(unpack)(words, step, shift, count, out);
}

HWY_EXPORT(interleave);
void interleave(std::span<const uint8_t* const> rows, int count, uint8_t* out) {
  HWY_DYNAMIC_DISPATCH(interleave)(rows, count, out);
}

HWY_EXPORT(map_colours);
void map_colours(const ColourMap& map, const Pixels& pixels, int count, const MutablePixels& out) {
  HWY_DYNAMIC_DISPATCH(map_colours)(map, pixels, count, out);
}

HWY_EXPORT(mix);
void mix(const uint8_t* base, const uint8_t* paint, const uint8_t* weights, int depth, int shift, int bytes,
         uint8_t* out) {
  HWY_DYNAMIC_DISPATCH(mix)(base, paint, weights, depth, shift, bytes, out);
}

HWY_EXPORT(blend);
void blend(const std::array<const uint8_t*, 2>& rows, const std::array<const uint8_t*, 2>& upcoming,
           uint8_t weight, const PixelFormat& format, int bytes, uint8_t* out) {
  HWY_DYNAMIC_DISPATCH(blend)(rows, upcoming, weight, format, bytes, out);
}

HWY_EXPORT(resample);
void resample(const uint8_t* row, const uint32_t* starts, const uint32_t* weights, bool dense, int count,
              uint8_t* out) {
  HWY_DYNAMIC_DISPATCH(resample)(row, starts, weights, dense, count, out);
}

}  // namespace skin
#endif
