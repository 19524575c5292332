#pragma once

#include <memory>

#include "context/context.h"
#include "regions/blobs.h"
#include "regions/region.h"
#include "regions/tracker.h"
#include "score/score_field.h"
#include "settings.h"

namespace skin {

// The regions stage of one stream.
class RegionFinder {
 public:
  struct Input {
    const Frame& frame;
    const ScoreField& field;
    float shift;
    const Context* context;  // the one behind the mask, if any
    std::span<const Rect> faces;
  };

  // With Regions::kHands, clears all but the hands from `mask`.
  Findings find(const Input& input, const Settings& settings, BitMask& mask, Workers& workers);
  void restart();

 private:
  const Context& borrow_context(const Frame& frame, Workers& workers);

  Size size_;
  Blobs blobs_;
  Tracker tracker_;
  std::vector<Region> last_regions_;

  // For a mask made without a context prior, the default model's tells heads from hands.
  std::shared_ptr<const Classifier> default_classifier_;
  Thumbnail thumbnail_;
  Context borrowed_;
};

}  // namespace skin
