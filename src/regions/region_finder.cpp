#include "regions/region_finder.h"

#include <utility>

#include "regions/hands.h"
#include "regions/skin_regions.h"

namespace skin {

Findings RegionFinder::find(const Input& input, const Settings& settings, BitMask& mask) {
  if (std::exchange(size_, mask.size()) != mask.size()) restart();
  const double pixels = 1.0 * size_.width * size_.height;
  if (settings.regions == Regions::kNone) return {static_cast<double>(count_pixels(mask)) / pixels, {}};

  const RegionLimits limits{settings.min_region_area * pixels, settings.max_regions};
  blobs_.find(mask);
  Findings findings;
  for (const Blob& blob : blobs_.blobs()) findings.skin_ratio += blob.area;
  findings.skin_ratio /= pixels;
  if (settings.regions == Regions::kSkin) {
    findings.regions = skin_regions(blobs_, input.field, input.shift, limits);
  } else {
    if (!input.follows) last_regions_.clear();
    findings.regions =
        find_hands(blobs_, {input.cells, input.mask_is_from_cells, input.faces, last_regions_}, limits, mask);
  }
  tracker_.identify(findings.regions);
  last_regions_ = findings.regions;
  return findings;
}

void RegionFinder::restart() {
  tracker_.restart();
  last_regions_.clear();
}

}  // namespace skin
