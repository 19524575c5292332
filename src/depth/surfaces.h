#pragma once

#include <span>
#include <vector>

#include "depth/depth_map.h"
#include "util/bit_mask.h"
#include "util/grid.h"

namespace skin {

struct DepthSample {
  Point pixel;
  int depth;
};

// Skin whose depth has no jump in it, such as a hand with its arm, or a face with its neck.
struct Surface {
  std::span<const DepthSample> samples;
  DepthSample front;  // its nearest part, noise aside
};

// Finds surfaces on a coarse grid. Stray depths make tiny ones, which are dropped.
class Surfaces {
 public:
  struct Limits {
    DepthInterval depths;
    int largest_step;   // in depth, between neighbouring samples
    double least_area;  // in pixels
  };

  // Nearest first. They last until the next call.
  std::span<const Surface> find(const BitMask& skin, const DepthMap& depth, const Limits& limits);

 private:
  void sample(const BitMask& skin, const DepthMap& depth, DepthInterval depths);
  void flood(Point cell, int largest_step);

  int spacing_ = 1;
  Grid<uint16_t> unvisited_;  // 0 elsewhere, and in a border of one cell
  std::vector<DepthSample> samples_;
  std::vector<Surface> surfaces_;
};

}  // namespace skin
