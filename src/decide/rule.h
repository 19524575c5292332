#pragma once

#include "score/classifier.h"
#include "settings.h"

namespace skin {

// The threshold and prior of one frame.
struct Rule {
  Rule(const Classifier& classifier, const Settings& settings, bool with_context);

  float threshold;  // as a logit
  Score shift;      // what the user's prior adds to each score
  float cut;        // a pixel is skin when its logit is above this
};

}  // namespace skin
