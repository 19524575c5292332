#include "regions/region_finder.h"

#include <utility>

#include "model/model_file.h"
#include "regions/hands.h"
#include "regions/skin_regions.h"

namespace skin {

Findings RegionFinder::find(const Input& input, const Settings& settings, BitMask& mask, Workers& workers) {
  if (std::exchange(size_, mask.size()) != mask.size()) restart();
  const double pixels = 1.0 * size_.width * size_.height;
  Findings findings{static_cast<double>(count_pixels(mask)) / pixels, {}};
  if (settings.regions == Regions::kNone) return findings;

  const RegionLimits limits{settings.min_region_area * pixels, settings.max_regions};
  blobs_.find(mask);
  if (settings.regions == Regions::kSkin) {
    findings.regions = skin_regions(blobs_, input.field, input.shift, limits);
  } else {
    if (settings.smoothing == 0) last_regions_.clear();
    const Context& context = input.context != nullptr ? *input.context : borrow_context(input.frame, workers);
    findings.regions = find_hands(
        blobs_, {context.cells(), input.context != nullptr, input.faces, last_regions_}, limits, mask);
  }
  tracker_.identify(findings.regions);
  last_regions_ = findings.regions;
  return findings;
}

void RegionFinder::restart() {
  tracker_.restart();
  last_regions_.clear();
}

const Context& RegionFinder::borrow_context(const Frame& frame, Workers& workers) {
  if (!default_classifier_) default_classifier_ = compile_classifier(default_model(), Method::kBayes, {});
  thumbnail_.shrink(frame, kContextPixels, workers);
  borrowed_.update(thumbnail_, default_classifier_, nullptr, nullptr, 0, workers);
  return borrowed_;
}

}  // namespace skin
