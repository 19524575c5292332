#include "decide/decide_kernels.h"

#include <hwy/cache_control.h>

#include <cstring>

#include "score/score_field.h"
#include "score/score_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "decide/decide_kernels.cpp"
#include <hwy/foreach_target.h>

#include "util/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skin::HWY_NAMESPACE {
namespace {

void compare_scores(const Score* scores, Score cut, int count, uint8_t* bits) {
  static_assert(kTile == 32);
  for (int x = 0; x < count; x += kTile) {
    uint32_t tile = 0;
    for (int i = 0; i < kTile; i += kShorts)
      tile |= bits_of(kI16, hn::LoadU(kI16, scores + x + i) > shorts(cut)) << i;
    std::memcpy(bits + x / 8, &tile, sizeof tile);
  }
}

void expand_bits(const uint8_t* bits, int count, uint8_t* bytes) {
  for (int i = 0; i < count; i += kBytes) {
    uint64_t word = 0;  // LoadMaskBits may read eight bytes
    std::memcpy(&word, bits + i / 8, kBytes / 8);
    hn::StoreU(hn::VecFromMask(kU8, hn::LoadMaskBits(kU8, reinterpret_cast<const uint8_t*>(&word))), kU8,
               bytes + i);
  }
}

HWY_INLINE Ints load_chromas(const ChromaBlock& block, ptrdiff_t x) {
  return hn::ShiftLeft<8 - kChromaShift>(hn::ShiftRight<kChromaShift>(load_ints(block.v + x / 2))) +
         hn::ShiftRight<kChromaShift>(load_ints(block.u + x / 2));
}

// Each 32-bit lane holds the four lumas of one chroma: the upper two, then the lower two.
HWY_INLINE Bytes load_squares(const ChromaBlock& block, ptrdiff_t x) {
  const auto pairs = [x](const uint8_t* row) HWY_ATTR {
    const hn::Half<decltype(kU8)> half;
    return hn::PromoteTo(kU32,
                         hn::BitCast(hn::Repartition<uint16_t, decltype(half)>(), hn::LoadU(half, row + x)));
  };
  return hn::BitCast(kU8, pairs(block.luma[0]) | hn::ShiftLeft<16>(pairs(block.luma[1])));
}

// Four of a chroma's eight bytes of decisions serve a square, unless it lies on a very hard edge.
struct Windows {
  SpanBuffer<uint32_t> offsets;   // of those bytes in the table
  SpanBuffer<int32_t> decisions;  // the bytes
  SpanBuffer<uint8_t, 2> lumas;   // each square's, from the start of its window
};

HWY_INLINE void place_windows(const ChromaBlock& block, ptrdiff_t x, Windows& windows) {
  constexpr int kLevelsPerByte = 8 << kLumaShift;
  const Bytes lumas = load_squares(block, x);
  Bytes least = hn::Min(lumas, hn::BitCast(kU8, hn::ShiftRight<16>(hn::BitCast(kU32, lumas))));
  least = hn::Min(least, hn::BitCast(kU8, hn::ShiftRight<8>(hn::BitCast(kU32, least))));
  const Ints start = hn::Min(hn::BitCast(kI32, least) & hn::Set(kI32, 256 - kLevelsPerByte),
                             hn::Set(kI32, 4 * kLevelsPerByte));
  const Ints offsets = hn::ShiftLeft<3>(load_chromas(block, x)) + hn::ShiftRight<kLumaShift + 3>(start);
  hn::Store(hn::BitCast(kU32, offsets), kU32, &windows.offsets[x / 2]);
  hn::Store(lumas - hn::TableLookupBytes(hn::BitCast(kU8, start), lane_starts()), kU8, &windows.lumas[2 * x]);
}

// Not zero where a pixel is skin.
HWY_INLINE Bytes read_windows(const Windows& windows, ptrdiff_t x) {
  alignas(16) static constexpr std::array<uint8_t, 16> kBits{1, 2, 4, 8, 16, 32, 64, 128,
                                                             1, 2, 4, 8, 16, 32, 64, 128};
  const auto lumas = hn::BitCast(kU16, hn::Load(kU8, &windows.lumas[2 * x]));
  const Bytes byte = hn::BitCast(kU8, hn::ShiftRight<kLumaShift + 3>(lumas)) & hn::Set(kU8, 3);
  const Bytes bit = hn::BitCast(kU8, hn::ShiftRight<kLumaShift>(lumas)) & hn::Set(kU8, 7);
  return hn::TableLookupBytes(hn::BitCast(kU8, hn::Load(kI32, &windows.decisions[x / 2])),
                              byte | lane_starts()) &
         hn::TableLookupBytes(hn::LoadDup128(kU8, kBits.data()), bit);
}

uint64_t decide_one_by_one(const uint64_t* skin_lumas, const ChromaBlock& block, int row, ptrdiff_t x) {
  uint64_t skin = 0;
  for (int i = 0; i < kBytes; ++i) {
    const int chroma =
        (block.v[(x + i) / 2] >> kChromaShift) * kChromaSteps + (block.u[(x + i) / 2] >> kChromaShift);
    skin |= (skin_lumas[chroma] >> (block.luma[row][x + i] >> kLumaShift) & 1) << i;
  }
  return skin;
}

void look_up_decisions(const uint64_t* skin_lumas, ChromaBlock block, int count,
                       std::array<uint8_t*, 2> bits) {
  Windows windows;
  const auto* table = reinterpret_cast<const uint8_t*>(skin_lumas);
  // A vector behind, so that the loads overlap with the vector work.
  const auto fetch_windows = [&](ptrdiff_t x) HWY_ATTR {
    fetch<kBytes / 2>(table, &windows.offsets[x / 2], &windows.decisions[x / 2]);
  };
  ptrdiff_t x = 0;
  for (; x < count; x += kBytes) {
    for (const uint8_t* upcoming : block.upcoming) hwy::Prefetch(upcoming + x);
    place_windows(block, x, windows);
    place_windows(block, x + kBytes / 2, windows);
    if (x > 0) fetch_windows(x - kBytes);
  }
  fetch_windows(x - kBytes);

  for (x = 0; x < count; x += kBytes) {
    const Bytes lumas = hn::Load(kU8, &windows.lumas[2 * x]) | hn::Load(kU8, &windows.lumas[2 * x + kBytes]);
    const bool all_inside = hn::AllFalse(kI8, hn::BitCast(kI8, lumas) < hn::Zero(kI8));
    const auto left = hn::BitCast(kU16, read_windows(windows, x));
    const auto right = hn::BitCast(kU16, read_windows(windows, x + kBytes / 2));
    for (int row = 0; row < 2; ++row) {
      const Bytes found =
          hn::BitCast(kU8, row == 0 ? hn::ConcatEven(kU16, right, left) : hn::ConcatOdd(kU16, right, left));
      const uint64_t skin =
          all_inside ? ~bits_of(kU8, found == hn::Zero(kU8)) : decide_one_by_one(skin_lumas, block, row, x);
      std::memcpy(bits[row] + x / 8, &skin, kBytes / 8);
    }
  }
}

}  // namespace
}  // namespace skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skin {

HWY_EXPORT(compare_scores);
void compare_scores(const Score* scores, Score cut, int count, uint8_t* bits) {
  HWY_DYNAMIC_DISPATCH(compare_scores)(scores, cut, count, bits);
}

HWY_EXPORT(expand_bits);
void expand_bits(const uint8_t* bits, int count, uint8_t* bytes) {
  HWY_DYNAMIC_DISPATCH(expand_bits)(bits, count, bytes);
}

HWY_EXPORT(look_up_decisions);
void look_up_decisions(const uint64_t* skin_lumas, const ChromaBlock& block, int count,
                       const std::array<uint8_t*, 2>& bits) {
  HWY_DYNAMIC_DISPATCH(look_up_decisions)(skin_lumas, block, count, bits);
}

}  // namespace skin
#endif
