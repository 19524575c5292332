#include "score/colour_field.h"

#include "score/score_kernels.h"
#include "view/reader.h"
#include "view/sample_kernels.h"

namespace skin {

ColourField::ColourField(const Frame& frame, const Classifier& classifier, const Calibration* calibration)
    : ScoreField(frame.size), frame_(frame), classifier_(classifier) {
  if (calibration == nullptr) return;
  const ColourMap rgb_of = to_rgb(frame.format.colorimetry);
  calibration_ = {rgb_of.then(calibration->correction), rgb_of.then(calibration->to_deviations)};
}

void ColourField::score(int x, int y, int count, float* scores) const {
  // Short spans lie along edges, where the rows below will likely need scoring too.
  for (int c = 0; c < 3 && count < kSpan / 2; ++c) {
    const Component& layout = frame_.format.components[c];
    prefetch(frame_, c, x >> layout.x_shift, (y + 2) >> layout.y_shift, count >> layout.x_shift);
  }
  if (!calibration_) return classifier_.score(frame_, x, y, count, scores);

  PixelBuffer scratch;
  const Pixels pixels = read_pixels(frame_, x, y, count, scratch);
  PixelBuffer corrected;
  map_colours(calibration_->correction, pixels, count, corrected.data());
  classifier_.score_rgb(corrected.view(), count, scores);
  add_likeness(calibration_->to_deviations, Calibration::kReward, Calibration::kPenalty, pixels, count,
               scores);
}

}  // namespace skin
