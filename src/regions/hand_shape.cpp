#include "regions/hand_shape.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace skin {
namespace {

// Chamfer distances to a neighbour.
constexpr int kStraight = 3;
constexpr int kDiagonal = 4;

// Lengths in palm radii, from the palm's centre.
constexpr double kNearestWrist = 1.25;
constexpr double kFurthestWrist = 2;
constexpr double kFingertips = 3;

// Half-widths in palm radii.
constexpr double kThinnestArm = 0.4;
constexpr double kThickestWrist = 0.9;

// Fingers held together taper to less than this share of their width. An arm does not.
constexpr double kTaper = 0.85;

// One pass of a distance transform: down and right if `direction` is 1, and back if it is -1.
void sweep(Grid<uint16_t>& distances, int direction) {
  const int down = direction * distances.size().width;
  for (int n = 0; n < distances.count(); ++n) {
    const int i = direction > 0 ? n : distances.count() - 1 - n;
    if (distances[i] == 0) continue;
    distances[i] =
        std::min({int{distances[i]}, distances[i - direction] + kStraight, distances[i - down] + kStraight,
                  distances[i - down - 1] + kDiagonal, distances[i - down + 1] + kDiagonal});
  }
}

}  // namespace

Run Wrist::cut(Run run) const {
  while (run.begin < run.end && along_arm({run.begin, run.y}) > distance) ++run.begin;
  while (run.begin < run.end && along_arm({run.end - 1, run.y}) > distance) --run.end;
  return run;
}

// Calls visit(pixel, its distance in pixels to the outline) for each cell in the hand.
template <class Visit>
void HandShape::for_each_cell(const Visit& visit) const {
  const double pixels_per_unit = 1.0 * spacing_ / kStraight;
  for (int y = 1; y + 1 < distances_.size().height; ++y) {
    for (int x = 1; x + 1 < distances_.size().width; ++x) {
      const int distance = distances_.row(y)[x];
      if (distance != 0)
        visit(Point{box_.x + (x - 1) * spacing_, box_.y + (y - 1) * spacing_}, distance * pixels_per_unit);
    }
  }
}

void HandShape::measure(const BitMask& hand, const Rect& box, Point inside) {
  box_ = box;
  spacing_ = divide_up(std::max(box.width, box.height), most_samples_);
  distances_.resize({divide_up(box.width, spacing_) + 2, divide_up(box.height, spacing_) + 2});
  std::fill_n(distances_.row(0), distances_.count(), 0);
  for (int y = 0; y < box.height; y += spacing_) {
    uint16_t* cell = distances_.row(y / spacing_ + 1) + 1;
    for (int x = 0; x < box.width; x += spacing_) *cell++ = hand.at(box.x + x, box.y + y) ? UINT16_MAX : 0;
  }
  sweep(distances_, 1);
  sweep(distances_, -1);

  // A long palm has a ridge of equals.
  std::vector<Point> ridge{inside};
  radius_ = 0;
  for_each_cell([&](Point pixel, double thickness) {
    if (thickness > radius_) ridge.clear();
    radius_ = std::max(radius_, thickness);
    if (thickness == radius_) ridge.push_back(pixel);
  });
  palm_ = ridge[ridge.size() / 2];
}

std::optional<Wrist> HandShape::wrist() const {
  // An arm is thick, and goes on further than fingers do.
  double arm_x = 0;
  double arm_y = 0;
  double arm_thickness = 0;
  for_each_cell([&](Point pixel, double thickness) {
    const double x = pixel.x - palm_.x;
    const double y = pixel.y - palm_.y;
    if (thickness < kThinnestArm * radius_ || x * x + y * y < std::pow(kFingertips * radius_, 2)) return;
    arm_x += x;
    arm_y += y;
    arm_thickness = std::max(arm_thickness, thickness);
  });
  const double length = std::hypot(arm_x, arm_y);
  if (length == 0) return std::nullopt;

  const Wrist wrist{palm_, arm_x / length, arm_y / length, kFurthestWrist * radius_};
  double wrist_thickness = 0;
  for_each_cell([&](Point pixel, double thickness) {
    const double along = wrist.along_arm(pixel);
    if (along >= kNearestWrist * radius_ && along <= wrist.distance)
      wrist_thickness = std::max(wrist_thickness, thickness);
  });
  if (wrist_thickness > kThickestWrist * radius_ || arm_thickness < kTaper * wrist_thickness)
    return std::nullopt;
  return wrist;
}

}  // namespace skin
