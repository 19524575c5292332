#include "util/morphology.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "util/morphology.cpp"
#include <hwy/foreach_target.h>

#include "util/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skin::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<uint64_t> kU64;
constexpr int kWords = hn::MaxLanes(kU64);

// Erosion is dilation of the clear pixels. `inside` is a row with every pixel set.
template <bool kErode>
void spread_band(const BitMask& mask, const uint64_t* inside, int begin, int end, BitMask& out) {
  const int last = mask.size().height - 1;
  for (int i = 0; i < mask.words_per_row(); i += kWords) {
    const std::array valid{hn::LoadU(kU64, inside + i - 1), hn::LoadU(kU64, inside + i),
                           hn::LoadU(kU64, inside + i + 1)};
    const auto along_row = [&](int y) HWY_ATTR {
      const auto at = [&, words = mask.row(y) + i](int side) HWY_ATTR {
        return kErode ? hn::AndNot(hn::LoadU(kU64, words + side), valid[side + 1])
                      : hn::LoadU(kU64, words + side);
      };
      return at(0) | hn::ShiftLeft<1>(at(0)) | hn::ShiftRight<1>(at(0)) | hn::ShiftRight<63>(at(-1)) |
             hn::ShiftLeft<63>(at(1));
    };
    auto above = along_row(std::max(begin - 1, 0));
    auto level = along_row(begin);
    for (int y = begin; y < end; ++y) {
      const auto below = along_row(std::min(y + 1, last));
      const auto grown = above | level | below;
      hn::StoreU(kErode ? hn::AndNot(grown, valid[1]) : grown & valid[1], kU64, out.row(y) + i);
      above = level;
      level = below;
    }
  }
}

void spread_rows(const BitMask& mask, const uint64_t* inside, bool eroding, int begin, int end,
                 BitMask& out) {
  constexpr int kBand = 32;  // rows that stay in the first-level cache
  for (int y = begin; y < end; y += kBand)
    (eroding ? spread_band<true> : spread_band<false>)(mask, inside, y, std::min(y + kBand, end), out);
}

}  // namespace
}  // namespace skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skin {

HWY_EXPORT(spread_rows);

static void spread(const BitMask& mask, bool eroding, BitMask& out, Workers& workers) {
  BitMask inside;
  inside.resize({mask.size().width, 1});
  inside.fill(0, mask.size().width, 0);
  out.resize(mask.size());
  workers.split(mask.size().height, [&](int begin, int end) {
    HWY_DYNAMIC_DISPATCH(spread_rows)(mask, inside.row(0), eroding, begin, end, out);
  });
}

void erode(const BitMask& mask, BitMask& out, Workers& workers) {
  spread(mask, true, out, workers);
}

void dilate(const BitMask& mask, BitMask& out, Workers& workers) {
  spread(mask, false, out, workers);
}

void open_and_close(BitMask& mask, BitMask& scratch, Workers& workers) {
  erode(mask, scratch, workers);
  dilate(scratch, mask, workers);
  dilate(mask, scratch, workers);
  erode(scratch, mask, workers);
}

}  // namespace skin
#endif
