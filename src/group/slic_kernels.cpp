#include "group/slic_kernels.h"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "group/slic_kernels.cpp"
#include <hwy/foreach_target.h>

#include "util/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skin::HWY_NAMESPACE {
namespace {

// A cubic fitted to the sRGB curve.
HWY_INLINE Floats to_linear(Floats levels) {
  const Floats x = levels * splat(1.F / 255);
  return x * (splat(0.0339F) + x * (splat(0.5977F) + x * splat(0.3762F)));
}

// Lab's cube root: a third of the exponent for a first guess, then one step of Halley's method.
HWY_INLINE Floats compress(Floats ratio) {
  const Floats exponent = hn::ConvertTo(kF32, hn::BitCast(kI32, ratio)) * splat(1.F / 3);
  const Floats guess = hn::BitCast(kF32, hn::NearestInt(exponent) + hn::Set(kI32, 0x2a510000));
  const Floats cube = guess * guess * guess;
  const Floats root = guess * (cube + ratio + ratio) / (cube + cube + ratio);
  return hn::IfThenElse(ratio > splat(0.008856F), root, splat(7.787F) * ratio + splat(16.F / 116));
}

void to_lab(Pixels rgb, int count, std::array<float*, 3> lab) {
  for (int i = 0; i < count; i += kFloats) {
    const auto [red, green, blue] = load_colours(rgb, i);
    const Colours linear{to_linear(red), to_linear(green), to_linear(blue)};
    // XYZ over that of D65 white. The offset keeps black away from denormal numbers, which are slow.
    const Floats x = compress(weigh({0.4339F, 0.3762F, 0.1899F, 1e-6F}, linear));
    const Floats y = compress(weigh({0.2126F, 0.7152F, 0.0722F, 1e-6F}, linear));
    const Floats z = compress(weigh({0.0177F, 0.1095F, 0.8728F, 1e-6F}, linear));
    hn::StoreU(splat(116) * y - splat(16), kF32, lab[0] + i);
    hn::StoreU(splat(500) * (x - y), kF32, lab[1] + i);
    hn::StoreU(splat(200) * (y - z), kF32, lab[2] + i);
  }
}

void find_nearest(std::span<const Centre> centres, std::array<const float*, kCoordinates> points, int count,
                  int32_t* HWY_RESTRICT labels) {
  for (int i = 0; i < count; i += kFloats) {
    Floats least = splat(std::numeric_limits<float>::infinity());
    Ints nearest = hn::Set(kI32, centres.front().label);
    for (const Centre& centre : centres) {
      const auto square = [&](int axis) HWY_ATTR {
        const Floats difference = hn::LoadU(kF32, points[axis] + i) - splat(centre.position[axis]);
        return difference * difference;
      };
      const Floats distance = (square(0) + square(1)) + (square(2) + square(3)) + square(4);
      nearest = hn::IfThenElse(hn::RebindMask(kI32, distance < least), hn::Set(kI32, centre.label), nearest);
      least = hn::Min(least, distance);
    }
    hn::StoreU(nearest, kI32, labels + i);
  }
}

}  // namespace
}  // namespace skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skin {

HWY_EXPORT(to_lab);
void to_lab(const Pixels& rgb, int count, const std::array<float*, 3>& lab) {
  HWY_DYNAMIC_DISPATCH(to_lab)(rgb, count, lab);
}

HWY_EXPORT(find_nearest);
void find_nearest(std::span<const Centre> centres, const std::array<const float*, kCoordinates>& points,
                  int count, int32_t* labels) {
  HWY_DYNAMIC_DISPATCH(find_nearest)(centres, points, count, labels);
}

}  // namespace skin
#endif
