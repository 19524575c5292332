// Tells hands from faces, necks and forearms, on the context prior's grid of cells.
#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "regions/region.h"

namespace skin {

// For each cell: whether the mask has it, how likely that is right, and how likely it is a head's or a
// hand's.
struct PartChances {
  cv::Mat1b skin;
  cv::Mat1f truly_skin;
  cv::Mat1f head;
  cv::Mat1f hand;
};

struct BodyPart {
  RegionType type;
  cv::Rect box;
  cv::Mat1b cells;  // within the box
  double confidence;
  cv::Point palm{};
};

// Parts of fewer than `least_cells` cells are left out.
[[nodiscard]] std::vector<BodyPart> find_body_parts(const PartChances& chances, double least_cells);

}  // namespace skin
