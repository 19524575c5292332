#include "score/colour_field.h"

#include "score/score_kernels.h"
#include "view/sample_kernels.h"

namespace skin {

ColourField::ColourField(const Frame& frame, const Classifier& classifier, const Calibration* calibration,
                         std::optional<float> cut)
    : ScoreField(frame.size), frame_(frame), sources_(frame), classifier_(classifier), cut_(cut) {
  if (calibration == nullptr) return;
  const ColourMap rgb_of = to_rgb(frame.format.colorimetry);
  calibration_ = {rgb_of.then(calibration->correction), rgb_of.then(calibration->to_deviations)};
}

void ColourField::score(int x, int y, int count, Score* scores) const {
  // Short spans lie along edges, where the rows below will likely need scoring too.
  if (count < kSpan / 2) sources_.prefetch(x, y + 2, count);
  PixelBuffer scratch;
  if (!calibration_) return classifier_.score(sources_.at(x, y, count, scratch), count, scores, cut_);

  const Pixels pixels = read_pixels(frame_, x, y, count, scratch);
  PixelBuffer corrected;
  map_colours(calibration_->correction, pixels, count, corrected.data());
  classifier_.rgb().score(source_of(corrected.view()), count, scores);
  add_likeness(calibration_->to_deviations, Calibration::kReward, Calibration::kPenalty, pixels, count,
               scores);
}

}  // namespace skin
