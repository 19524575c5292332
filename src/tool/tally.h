#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/model.h"
#include "tool/dataset.h"

namespace skin::tool {

enum Side { kSkinSide, kOtherSide };
inline constexpr std::array kSides{kSkinSide, kOtherSide};

inline auto& side_of(auto& counts, Side side) {
  return side == kSkinSide ? counts.skin : counts.other;
}

// The histograms of one picture. A thread fills its own, and locks the shared model only to add it.
class Tally {
 public:
  // Takes its numbers of bins from `shape`.
  explicit Tally(const Model& shape);

  void count(const Sample& sample);
  [[nodiscard]] uint64_t pixels(Side side) const;

  // Adds `weight` to the model for each pixel of one side, and forgets those pixels.
  void move_to(Model& model, Side side, uint64_t weight);

 private:
  void count_run(const cv::Vec3b* bgr, const cv::Vec3b* hsv, int length, Side side);

  struct Histograms {
    std::vector<uint32_t> rgb;
    std::vector<uint32_t> used;  // the bins of `rgb` that are not zero; most are
    std::vector<uint32_t> hue_saturation;
  };

  using Offsets = std::array<uint32_t, 256>;
  Offsets red_{}, green_{}, blue_{}, hue_{}, saturation_{};
  std::array<Histograms, 2> sides_;
  cv::Mat hsv_;
};

}  // namespace skin::tool
