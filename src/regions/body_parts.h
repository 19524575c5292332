// Tells hands from faces, necks and forearms, on the context prior's grid of cells.
#pragma once

#include <vector>

#include "regions/blobs.h"
#include "regions/region.h"
#include "util/grid.h"

namespace skin {

struct KnownHand {
  Rect box;
  double confidence;
};

// For each cell: whether the mask has it, how likely that is right, and how likely it is a head's or a
// hand's. A chance runs from 0 to kCertain.
struct PartChances {
  BitMask skin;
  Grid<int16_t> truly_skin;
  Grid<int16_t> head;
  Grid<int16_t> hand;
  std::vector<KnownHand> hands_before;  // in the last frame
};

struct BodyPart {
  RegionType type;
  std::vector<Run> cells;
  double confidence = 0;
  Point palm{};
};

// Hands, then faces. Parts of fewer than `least_cells` cells are left out.
[[nodiscard]] std::vector<BodyPart> find_body_parts(const PartChances& chances, double least_cells);

}  // namespace skin
