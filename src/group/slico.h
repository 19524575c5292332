#pragma once

#include <vector>

#include "group/grouping.h"

namespace skin {

// OpenCV's SLICO at full size: a reference, far from real time.
class Slico : public Grouping {
 public:
  // OpenCV crashes on a frame that is thin beside its superpixels.
  [[nodiscard]] static bool can_group(Size frame, const Settings& settings);

  void group(const Frame& frame, const ScoreField& field, float shift, const Settings& settings,
             Workers& workers) override;
  void label(int x, int y, int count, int32_t* labels) const override;
  int bound(int y, std::span<Bounds> tiles) const override;

 private:
  [[nodiscard]] size_t index(int x, int y) const { return static_cast<size_t>(y) * size_.width + x; }

  Size size_;
  std::vector<uint8_t> rgb_;
  std::vector<int32_t> labels_;
};

}  // namespace skin
