#pragma once

#include <vector>

#include "regions/blobs.h"
#include "regions/region.h"
#include "score/score_field.h"

namespace skin {

struct RegionLimits {
  double least_area;  // in pixels
  int most;
};

// The largest blobs, largest first. Confidence is the mean probability at some of a blob's pixels.
[[nodiscard]] std::vector<Region> skin_regions(const Blobs& blobs, const ScoreField& field, Score shift,
                                               const RegionLimits& limits);

}  // namespace skin
