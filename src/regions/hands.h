#pragma once

#include <span>
#include <vector>

#include "context/cells.h"
#include "regions/blobs.h"
#include "regions/skin_regions.h"

namespace skin {

// What says where heads and hands are.
struct PartEvidence {
  const Cells& cells;
  bool about_this_mask;  // or else about human skin, while the mask is of something else, such as gloves
  std::span<const Rect> faces;     // from a face detector
  std::span<const Region> before;  // the last frame's, if it counts
};

// Finds hands, then faces, each largest first, and clears all but the hands from `mask`, whose blobs are
// given. Faces that a face detector found are reported as it gave them.
[[nodiscard]] std::vector<Region> find_hands(const Blobs& blobs, const PartEvidence& evidence,
                                             const RegionLimits& limits, BitMask& mask);

}  // namespace skin
