#include "clean/morphology.h"

#include <algorithm>
#include <functional>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "clean/morphology.cpp"
#include <hwy/foreach_target.h>

#include "util/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skin::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<uint64_t> kU64;
constexpr int kWords = hn::MaxLanes(kU64);

// Erosion is dilation of the clear pixels. `inside` is a row with every pixel set.
template <bool kErode>
void spread_rows(const BitMask& mask, const uint64_t* inside, BitMask& out) {
  const int words = mask.words_per_row();
  const int last = mask.size().height - 1;
  for (int y = 0; y <= last; ++y) {
    const uint64_t* above = mask.row(std::max(y - 1, 0));
    const uint64_t* level = mask.row(y);
    const uint64_t* below = mask.row(std::min(y + 1, last));
    uint64_t* result = out.row(y);
    const auto column = [&](int i) HWY_ATTR {
      const auto first = hn::LoadU(kU64, above + i);
      const auto second = hn::LoadU(kU64, level + i);
      const auto third = hn::LoadU(kU64, below + i);
      return kErode ? hn::AndNot(first & second & third, hn::LoadU(kU64, inside + i))
                    : first | second | third;
    };
    for (int i = 0; i < words; i += kWords) {
      const auto middle = column(i);
      const auto grown = middle | hn::ShiftLeft<1>(middle) | hn::ShiftRight<1>(middle) |
                         hn::ShiftRight<63>(column(i - 1)) | hn::ShiftLeft<63>(column(i + 1));
      const auto valid = hn::LoadU(kU64, inside + i);
      hn::StoreU(kErode ? hn::AndNot(grown, valid) : grown & valid, kU64, result + i);
    }
  }
}

void spread(const BitMask& mask, bool eroding, BitMask& out) {
  BitMask inside;
  inside.resize({mask.size().width, 1});
  inside.fill(0, mask.size().width, 0);
  out.resize(mask.size());
  if (eroding) {
    spread_rows<true>(mask, inside.row(0), out);
  } else {
    spread_rows<false>(mask, inside.row(0), out);
  }
}

}  // namespace
}  // namespace skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skin {

HWY_EXPORT(spread);

void erode(const BitMask& mask, BitMask& out) {
  HWY_DYNAMIC_DISPATCH(spread)(mask, true, out);
}

void dilate(const BitMask& mask, BitMask& out) {
  HWY_DYNAMIC_DISPATCH(spread)(mask, false, out);
}

void open_and_close(BitMask& mask, BitMask& scratch) {
  erode(mask, scratch);
  dilate(scratch, mask);
  dilate(mask, scratch);
  erode(scratch, mask);
}

void intersect(BitMask& mask, const BitMask& other) {
  for (int y = 0; y < mask.size().height; ++y) {
    std::transform(mask.row(y), mask.row(y) + mask.words_per_row(), other.row(y), mask.row(y),
                   std::bit_and());
  }
}

}  // namespace skin
#endif
