#pragma once

#include <optional>
#include <span>
#include <vector>

#include "score/calibration.h"
#include "score/classifier.h"

namespace skin {

// What one stream has learned about its skin. It learns only from a user's rectangle and from faces,
// never from its own mask, so it cannot creep onto the background.
class Adaptation {
 public:
  // Replaces all that was learned. A rectangle with nothing of the frame in it leaves nothing.
  void calibrate_on(const Frame& frame, const Rect& area);

  // Moves a step towards the colour at these points, if there are any.
  void learn_from(const Frame& frame, std::span<const Point> points);
  void forget_faces() { from_faces_.reset(); }

  // Empty until something is learned.
  [[nodiscard]] std::optional<Calibration> calibration(const Classifier& classifier) const;

 private:
  std::optional<SkinSample> from_rectangle_;
  std::optional<SkinSample> from_faces_;
};

// Cheeks and noses, given a face detector's boxes.
[[nodiscard]] std::vector<Point> points_on_faces(std::span<const Rect> faces, Size frame);

}  // namespace skin
