#pragma once

#include <cstdint>
#include <vector>

#include "view/frame.h"

namespace skin {

enum class RegionType { kSkin, kHand, kFace };

struct Region {
  RegionType type = RegionType::kSkin;
  Rect box{};
  int area = 0;     // in pixels
  uint32_t id = 0;  // stays with a region as it moves; from 1
  double confidence = 0;
  Point palm{};  // a hand's
  bool operator==(const Region&) const = default;
};

// What was found in one frame.
struct Findings {
  double skin_ratio = 0;
  std::vector<Region> regions;
};

}  // namespace skin
