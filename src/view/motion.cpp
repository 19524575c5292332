#include "view/motion.h"

#include <algorithm>

namespace skin {
namespace {

// Levels of change, summed over R, G and B and averaged over 3 x 3 cells.
constexpr int kNoise = 14;
constexpr int kMovement = 24;
constexpr int kSumsPerLevel = 4 * 9;

constexpr int16_t kLargestChange = INT16_MAX / 9;

constexpr double kShareMovingInACut = 0.4;

}  // namespace

const Stillness* Motion::measure(const Thumbnail& thumbnail) {
  const Size size{thumbnail.size().width / 2, thumbnail.size().height / 2};
  const bool follows = running_ && size == stillness_.size();
  running_ = true;
  for (int c = 0; c < 3; ++c) {
    colours_[c].resize(size);
    anchors_[c].resize(size);
  }
  changes_.resize(size);
  stillness_.resize(size);

  find_changes(thumbnail);
  if (!follows || judge_changes() > kShareMovingInACut * stillness_.count()) {
    anchors_ = colours_;
    return nullptr;
  }
  // Comparing with an anchor, not the last frame, lets slow movement add up until it shows.
  for (int c = 0; c < 3; ++c) {
    const int16_t* still = stillness_.row(0);
    const int16_t* colours = colours_[c].row(0);
    int16_t* anchors = anchors_[c].row(0);
    for (int i = 0, count = stillness_.count(); i < count; ++i) {
      const int16_t colour = colours[i];
      const int16_t anchor = anchors[i];
      anchors[i] = still[i] > 0 ? anchor : colour;
    }
  }
  return &stillness_;
}

void Motion::find_changes(const Thumbnail& thumbnail) {
  const auto [width, height] = changes_.size();
  // About how far a step in each component moves R, G and B together.
  const auto weights =
      thumbnail.colorimetry().yuv ? std::array<int16_t, 3>{3, 2, 2} : std::array<int16_t, 3>{1, 1, 1};
  std::fill_n(changes_.row(0), changes_.count(), 0);
  for (int y = 0; y < height; ++y) {
    for (int c = 0; c < 3; ++c) {
      const uint8_t* upper = thumbnail.row(2 * y)[c];
      const uint8_t* lower = thumbnail.row(2 * y + 1)[c];
      const int16_t* anchors = anchors_[c].row(y);
      int16_t* colours = colours_[c].row(y);
      int16_t* changes = changes_.row(y);
      for (ptrdiff_t x = 0; x < width; ++x) {
        colours[x] = static_cast<int16_t>(upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1]);
        const auto change =
            static_cast<int16_t>(std::max(colours[x], anchors[x]) - std::min(colours[x], anchors[x]));
        changes[x] = std::min<int16_t>(changes[x] + weights[c] * change, kLargestChange);
      }
    }
  }
}

// Returns how many cells moved.
int Motion::judge_changes() {
  const auto [width, height] = changes_.size();
  int moved = 0;
  SpanBuffer<int16_t> sums;  // of each column of three cells
  SpanBuffer<int16_t> peaks;
  for (int y = 0; y < height; ++y) {
    const int16_t* above = changes_.row(std::max(y - 1, 0));
    const int16_t* level = changes_.row(y);
    const int16_t* below = changes_.row(std::min(y + 1, height - 1));
    for (int x = 0; x < width; ++x) {
      sums[x + 1] = static_cast<int16_t>(above[x] + level[x] + below[x]);
      peaks[x + 1] = std::max(std::max(above[x], level[x]), below[x]);
    }
    for (auto* columns : {&sums, &peaks}) {
      (*columns)[0] = (*columns)[1];
      (*columns)[width + 1] = (*columns)[width];
    }
    int16_t* still = stillness_.row(y);
    int16_t moved_in_row = 0;
    for (int x = 0; x < width; ++x) {
      constexpr int16_t kRamp = (kMovement - kNoise) * kSumsPerLevel;
      // A sharp change in any one cell counts too, or a thin edge would drown in the average.
      const int16_t peak = std::max(std::max(peaks[x], peaks[x + 1]), peaks[x + 2]);
      const int16_t change = std::max<int16_t>(sums[x] + sums[x + 1] + sums[x + 2], 6 * peak);
      still[x] = std::clamp<int16_t>(kMovement * kSumsPerLevel - change, 0, kRamp) * (kFullyStill / kRamp);
      moved_in_row += still[x] == 0 ? 1 : 0;
    }
    moved += moved_in_row;
  }
  return moved;
}

}  // namespace skin
