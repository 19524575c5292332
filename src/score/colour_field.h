#pragma once

#include "score/calibration.h"
#include "score/classifier.h"
#include "score/score_field.h"

namespace skin {

// Each pixel's score by its colour alone.
class ColourField : public ScoreField {
 public:
  // `calibration` may be null.
  ColourField(const Frame& frame, const Classifier& classifier, const Calibration* calibration);

  void score(int x, int y, int count, float* scores) const override;

 private:
  const Frame& frame_;
  const Classifier& classifier_;
  std::optional<Calibration> calibration_;  // from the frame's own components
};

}  // namespace skin
