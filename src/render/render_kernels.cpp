#include "render/render_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/render_kernels.cpp"
#include <hwy/foreach_target.h>

#include "util/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skin::HWY_NAMESPACE {
namespace {

void scale_probabilities(const int16_t* probabilities, int count, uint8_t* coverage) {
  const auto levels = [&](int i) HWY_ATTR {
    return hn::BitCast(kU8, hn::MulFixedPoint15(hn::LoadU(kI16, probabilities + i), shorts(255)));
  };
  for (int i = 0; i < count; i += kBytes)
    hn::StoreU(hn::ConcatEven(kU8, levels(i + kShorts), levels(i)), kU8, coverage + i);
}

void halve_coverage(const uint8_t* upper, const uint8_t* lower, int count, uint8_t* out) {
  for (ptrdiff_t i = 0; i < count; i += kBytes) {
    const Bytes left = hn::Max(hn::LoadU(kU8, upper + 2 * i), hn::LoadU(kU8, lower + 2 * i));
    const Bytes right =
        hn::Max(hn::LoadU(kU8, upper + 2 * i + kBytes), hn::LoadU(kU8, lower + 2 * i + kBytes));
    hn::StoreU(hn::Max(hn::ConcatEven(kU8, right, left), hn::ConcatOdd(kU8, right, left)), kU8, out + i);
  }
}

void limit_coverage(const uint8_t* coverage, bool invert, const uint8_t* limits, int count, uint8_t* out) {
  const Bytes flip = hn::Set(kU8, invert ? 0xff : 0);
  for (int i = 0; i < count; i += kBytes) {
    hn::StoreU(hn::Min(hn::LoadU(kU8, coverage + i) ^ flip, hn::LoadU(kU8, limits + i)), kU8, out + i);
  }
}

}  // namespace
}  // namespace skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skin {

HWY_EXPORT(scale_probabilities);
void scale_probabilities(const int16_t* probabilities, int count, uint8_t* coverage) {
  HWY_DYNAMIC_DISPATCH(scale_probabilities)(probabilities, count, coverage);
}

HWY_EXPORT(halve_coverage);
void halve_coverage(const uint8_t* upper, const uint8_t* lower, int count, uint8_t* out) {
  HWY_DYNAMIC_DISPATCH(halve_coverage)(upper, lower, count, out);
}

HWY_EXPORT(limit_coverage);
void limit_coverage(const uint8_t* coverage, bool invert, const uint8_t* limits, int count, uint8_t* out) {
  HWY_DYNAMIC_DISPATCH(limit_coverage)(coverage, invert, limits, count, out);
}

}  // namespace skin
#endif
