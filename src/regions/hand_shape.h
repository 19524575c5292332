#pragma once

#include <optional>

#include "regions/blobs.h"
#include "util/bit_mask.h"
#include "util/grid.h"

namespace skin {

// A line across the wrist.
struct Wrist {
  Point palm;
  double arm_x;  // towards the elbow, of length 1
  double arm_y;
  double distance;  // from the palm

  [[nodiscard]] double along_arm(Point pixel) const {
    return (pixel.x - palm.x) * arm_x + (pixel.y - palm.y) * arm_y;
  }

  // What lies on the hand's side, which may be nothing.
  [[nodiscard]] Run cut(Run run) const;
};

// Reads a hand's outline, by how thick it is at each place.
class HandShape {
 public:
  // A hand longer than this many pixels is sampled.
  explicit HandShape(int most_samples) : most_samples_(most_samples) {}

  // `box` bounds the hand, and `inside` is one of its pixels.
  void measure(const BitMask& hand, const Rect& box, Point inside);

  // The centre of the largest circle in the hand.
  [[nodiscard]] Point palm() const { return palm_; }

  // Empty unless there is clearly a forearm, since cutting off fingers is worse than keeping an arm.
  [[nodiscard]] std::optional<Wrist> wrist() const;

 private:
  template <class Visit>
  void for_each_cell(const Visit& visit) const;

  int most_samples_;
  Rect box_;
  int spacing_ = 1;
  Grid<uint16_t> distances_;  // to the outline, with a border of one cell
  Point palm_;
  double radius_ = 0;
};

}  // namespace skin
