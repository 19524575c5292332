// What a user can choose. docs/element.md explains each.
#pragma once

#include <cstdint>

namespace skin {

enum class Superpixels { kNone, kSlic, kSlico };
enum class Regions { kNone, kSkin, kHands };
enum class Output { kMask, kProbability, kOverlay, kCutout, kAlpha, kPassthrough };

inline constexpr double kModelsOwn = -1;
inline constexpr int kLargestSuperpixel = 4096;
inline constexpr int kMostCompactness = 1000;
inline constexpr int kMostIterations = 100;

struct Settings {
  double threshold = kModelsOwn;  // any negative value is the model's own
  double prior = kModelsOwn;
  bool context = true;

  Superpixels superpixels = Superpixels::kNone;
  int superpixel_size = 0;  // 0: from the frame's size
  double compactness = 10;
  int iterations = 3;
  bool show_superpixels = false;

  bool postprocess = true;
  double smoothing = 0.6;
  bool adapt = false;

  Regions regions = Regions::kNone;
  double min_region_area = 0.001;  // as a share of the frame
  int max_regions = 16;
  bool show_regions = false;
  bool post_messages = false;  // so the skin ratio is wanted, even with nothing to draw and no regions

  Output output = Output::kMask;
  uint32_t overlay_color = 0x80ff0000;  // ARGB
  int threads = 1;                      // 0: all cores
};

}  // namespace skin
