#pragma once

#include <span>
#include <vector>

#include "context/cells.h"
#include "regions/blobs.h"
#include "regions/region.h"
#include "regions/tracker.h"
#include "score/score_field.h"
#include "settings.h"

namespace skin {

// The regions stage of one stream.
class RegionFinder {
 public:
  struct Input {
    const ScoreField& field;
    Score shift;
    const Cells& cells;  // read only for hands
    bool mask_is_from_cells;
    std::span<const Rect> faces;
    bool follows;  // or else the frame stands alone
  };

  // With Regions::kHands, clears all but the hands from `mask`.
  Findings find(const Input& input, const Settings& settings, BitMask& mask);
  void restart();

  [[nodiscard]] Tracker& tracker() { return tracker_; }

 private:
  Size size_;
  Blobs blobs_;
  Tracker tracker_;
  std::vector<Region> last_regions_;
};

}  // namespace skin
