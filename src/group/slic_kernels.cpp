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

void look_up_labels(const float* table, const int32_t* labels, int shift, int count, float* scores) {
  const auto spread = hn::IndicesFromVec(kF32, hn::ShiftRightSame(hn::Iota(kI32, 0), shift));
  SpanBuffer<float> found;
  const int used = divide_up(count, 1 << shift);
  HWY_UNROLL(8)
  for (int i = 0; i < used; ++i) found[i] = table[labels[i]];
  hn::StoreU(splat(0), kF32, &found[used]);
  for (int i = 0; i < count; i += kFloats) {
    hn::StoreU(hn::TableLookupLanes(hn::LoadU(kF32, &found[i >> shift]), spread), kF32, scores + i);
  }
}

}  // namespace
}  // namespace skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skin {

HWY_EXPORT(look_up_labels);
void look_up_labels(const float* table, const int32_t* labels, int shift, int count, float* scores) {
  HWY_DYNAMIC_DISPATCH(look_up_labels)(table, labels, shift, count, scores);
}

HWY_EXPORT(find_nearest);
void find_nearest(std::span<const Centre* const> centres, const ColourMap& to_lab, const Points& points,
                  int count, int32_t* labels) {
  HWY_DYNAMIC_DISPATCH(find_nearest)(centres, to_lab, points, count, labels);
}

}  // namespace skin
#endif
