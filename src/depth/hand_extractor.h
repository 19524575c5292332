// From a skin mask and a depth picture to the nearest hands.
#pragma once

#include <optional>
#include <span>

#include "depth/hand_cutter.h"
#include "depth/surfaces.h"
#include "regions/tracker.h"

namespace skin {

// docs/handextract.md explains each. Distances are in millimetres.
struct DepthSettings {
  double depth_scale = 1;  // millimetres per unit
  int min_depth = 100;
  int max_depth = 2000;
  int depth_range = 150;
  bool cut_forearm = true;
  int max_hands = 1;
  double min_region_area = 0.001;  // as a share of the frame
};

// Follows one stream, from one thread at a time. Sizes and settings may change between frames.
class HandExtractor {
 public:
  // `skin` is grey, and `depth` shows the same view at any size. Hands come nearest first.
  Findings process(const Frame& skin, const std::optional<DepthFrame>& depth, std::span<const Rect> faces,
                   const DepthSettings& settings);

  // The hands of the last frame.
  [[nodiscard]] const BitMask& mask() const { return hands_; }

  // The next frame does not follow the last one.
  void restart() { tracker_.restart(); }

 private:
  std::vector<Region> find_hands(std::span<const Rect> faces, const DepthSettings& settings);

  BitMask skin_;
  BitMask hands_;
  DepthMap depth_;
  Blobs blobs_;
  Surfaces surfaces_;
  HandCutter cutter_;
  Tracker tracker_;
};

}  // namespace skin
