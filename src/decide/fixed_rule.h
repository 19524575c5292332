#pragma once

#include "decide/colour_decider.h"

namespace skin {

// The stock element's hsv and rgb rules.
class FixedRule {
 public:
  const BitMask& apply(const Frame& frame, const std::shared_ptr<const Classifier>& classifier,
                       Workers& workers);

 private:
  ColourDecider decider_;
  BitMask passes_;
  BitMask hue_fits_;
  BitMask hue_fits_around_;
};

}  // namespace skin
