#include "score/adaptation.h"

#include <algorithm>

namespace skin {
namespace {

constexpr float kLearningRate = 0.1F;
constexpr size_t kMostFaces = 8;
constexpr int kLatticeSide = 16;

// A lattice over what lies in the frame of `area`, less `inset` of its size on each side.
void add_lattice(const Rect& area, double inset, Size frame, std::vector<Point>& points) {
  const auto clip = [inset](double start, double length, double limit) {
    return std::pair{std::clamp(start + inset * length, 0.0, limit),
                     std::clamp(start + (1 - inset) * length, 0.0, limit)};
  };
  const auto [left, right] = clip(area.x, area.width, frame.width);
  const auto [top, bottom] = clip(area.y, area.height, frame.height);
  if (left >= right || top >= bottom) return;
  for (int row = 0; row < kLatticeSide; ++row) {
    for (int column = 0; column < kLatticeSide; ++column) {
      points.push_back({static_cast<int>(left + (right - left) * column / kLatticeSide),
                        static_cast<int>(top + (bottom - top) * row / kLatticeSide)});
    }
  }
}

}  // namespace

void Adaptation::calibrate_on(const Frame& frame, const Rect& area) {
  std::vector<Point> points;
  add_lattice(area, 0, frame.size, points);
  from_rectangle_ = sample_skin(frame, points);
  forget_faces();
}

void Adaptation::learn_from(const Frame& frame, std::span<const Point> points) {
  const std::optional<SkinSample> sample = sample_skin(frame, points);
  if (!sample) return;
  if (!from_faces_) from_faces_ = from_rectangle_.value_or(*sample);
  from_faces_->move_towards(*sample, kLearningRate);
}

std::optional<Calibration> Adaptation::calibration(const Classifier& classifier) const {
  const std::optional<SkinSample>& sample = from_faces_ ? from_faces_ : from_rectangle_;
  if (!sample) return std::nullopt;
  return calibrate(*sample, classifier.rgb().typical_skin().value_or(sample->mean));
}

std::vector<Point> points_on_faces(std::span<const Rect> faces, Size frame) {
  std::vector<Point> points;
  for (const Rect& face : faces.first(std::min(faces.size(), kMostFaces)))
    add_lattice(face, 0.25, frame, points);
  return points;
}

}  // namespace skin
