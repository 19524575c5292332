#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/model.h"
#include "tool/dataset.h"
#include "util/span.h"

namespace skin::tool {

enum Side { kSkinSide, kOtherSide };
inline constexpr std::array kSides{kSkinSide, kOtherSide};

inline auto& side_of(auto& counts, Side side) {
  return side == kSkinSide ? counts.skin : counts.other;
}

// The histograms of one picture. A thread fills its own, and locks the shared model only to add it.
class Tally {
 public:
  // Takes its numbers of bins from `shape`. Unless `exact`, hue and saturation come from a sample of the
  // rows.
  Tally(const Model& shape, bool exact);

  void count(const Sample& sample);
  [[nodiscard]] uint64_t pixels(Side side) const { return sides_[side].pixels; }

  // Adds `weight` to the model for each pixel of a side that has some, and forgets those pixels.
  void move_to(Model& model, Side side, uint64_t weight);

 private:
  struct Histograms {
    std::vector<uint32_t> rgb;
    std::vector<uint32_t> used;  // the bins of `rgb` that are not zero, which are few
    std::vector<uint32_t> hue_saturation;
    uint64_t pixels = 0;
    uint64_t sampled = 0;  // those in `hue_saturation`
  };

  void count_rgb(const Pixels& rgb, int length, Histograms& counts) const;
  void count_hue_saturation(const Pixels& rgb, int length, Histograms& counts) const;

  using Offsets = std::array<uint32_t, 256>;
  bool exact_;
  Offsets red_{}, green_{}, blue_{};
  std::vector<uint32_t> hue_saturation_bins_;
  std::array<Histograms, 2> sides_;
};

}  // namespace skin::tool
