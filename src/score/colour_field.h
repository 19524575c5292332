#pragma once

#include "score/calibration.h"
#include "score/classifier.h"
#include "score/score_field.h"
#include "view/reader.h"

namespace skin {

// Each pixel's score by its colour alone.
class ColourField : public ScoreField {
 public:
  // `calibration` may be null. For `cut`, see RgbTable::score().
  ColourField(const Frame& frame, const Classifier& classifier, const Calibration* calibration,
              std::optional<float> cut = {});

  void score(int x, int y, int count, Score* scores) const override;

 private:
  const Frame& frame_;
  SourceFinder sources_;
  const Classifier& classifier_;
  std::optional<Calibration> calibration_;  // from the frame's own components
  std::optional<float> cut_;
};

}  // namespace skin
