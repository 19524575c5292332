#pragma once

#include "depth/depth_map.h"
#include "regions/blobs.h"
#include "regions/hand_shape.h"
#include "regions/region.h"
#include "util/workers.h"

namespace skin {

// Cuts one hand out of a blob of skin. Depth says which skin is the hand, but colour gives the outline,
// because depth is missing or misplaced at edges. All the work is within the blob's box.
class HandCutter {
 public:
  struct Target {
    Point seed;  // a pixel of skin, at one of `depths`, and not in an earlier hand
    DepthInterval depths;
    double least_area;
    bool cut_forearm;
  };

  // Adds the hand to `hands`, and takes no pixel that is there already. If it is too small, its area is 0.
  Region cut(const Blobs& skin, const DepthMap& depth, const Target& target, BitMask& hands);

 private:
  static constexpr int kSamplesAlongHand = 96;

  void classify(const Blobs& skin, int blob, const DepthMap& depth, DepthInterval depths,
                const BitMask& hands);
  void drop_other_things(int reach);
  void drop_beyond(const Wrist& wrist);
  Blob keep_part_at(Point pixel, BitMask& mask);
  void grow(BitMask& mask, const BitMask& within, int steps);

  Rect box_;
  BitMask hand_;     // starts as the whole blob
  BitMask core_;     // at the hand's depth
  BitMask unknown_;  // with no depth
  BitMask halo_;
  BitMask others_;
  BitMask scratch_;
  Workers alone_{1};
  Blobs parts_;
  HandShape shape_{kSamplesAlongHand};
};

}  // namespace skin
