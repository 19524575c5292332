#include "group/slic_kernels.h"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "group/slic_kernels.cpp"
#include <hwy/foreach_target.h>

#include "util/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skin::HWY_NAMESPACE {
namespace {

void find_nearest(std::span<const Centre* const> centres, const ColourMap& to_lab, const Points& points,
                  int count, int32_t* HWY_RESTRICT labels) {
  for (int i = 0; i < count; i += kFloats) {
    const Colours colours = load_colours(points.colours, i);
    const std::array position{weigh(to_lab.rows[0], colours), weigh(to_lab.rows[1], colours),
                              weigh(to_lab.rows[2], colours), hn::LoadU(kF32, points.xs + i),
                              hn::LoadU(kF32, points.ys + i)};
    Floats least = splat(std::numeric_limits<float>::infinity());
    Ints nearest = hn::Set(kI32, centres.front()->label);
    for (const Centre* centre : centres) {
      const auto square = [&](int axis) HWY_ATTR {
        const Floats difference = position[axis] - splat(centre->position[axis]);
        return difference * difference;
      };
      const Floats distance = (square(0) + square(1)) + (square(2) + square(3)) + square(4);
      nearest = hn::IfThenElse(hn::RebindMask(kI32, distance < least), hn::Set(kI32, centre->label), nearest);
      least = hn::Min(least, distance);
    }
    hn::StoreU(nearest, kI32, labels + i);
  }
}

void repeat_scores(const Score* scores, int shift, int count, Score* out) {
  const Shorts picks =
      hn::ShiftRightSame(hn::Iota(kI16, 0) & shorts(7), shift) * shorts(0x0202) + shorts(0x0100);
  for (int i = 0; i < count; i += kShorts) {
    const Shorts blocks = load_blocks(kI16, [&](int block) { return scores + ((i + 8 * block) >> shift); });
    hn::StoreU(hn::TableLookupBytes(blocks, picks), kI16, out + i);
  }
}

}  // namespace
}  // namespace skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skin {

HWY_EXPORT(repeat_scores);
void repeat_scores(const Score* scores, int shift, int count, Score* out) {
  HWY_DYNAMIC_DISPATCH(repeat_scores)(scores, shift, count, out);
}

HWY_EXPORT(find_nearest);
void find_nearest(std::span<const Centre* const> centres, const ColourMap& to_lab, const Points& points,
                  int count, int32_t* labels) {
  HWY_DYNAMIC_DISPATCH(find_nearest)(centres, to_lab, points, count, labels);
}

}  // namespace skin
#endif
