// OpenCV's SLICO at full size: a reference, far from real time.
#pragma once

#include "group/label_map.h"
#include "group/slic.h"

namespace skin {

// OpenCV crashes on a frame that is thin beside its superpixels.
[[nodiscard]] bool slico_can_label(Size frame, const SlicParameters& parameters);

void label_by_slico(const Frame& frame, const SlicParameters& parameters, LabelMap& map);

}  // namespace skin
