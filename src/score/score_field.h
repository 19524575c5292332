#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "score/score.h"
#include "util/span.h"
#include "view/frame.h"

namespace skin {

inline constexpr int kTile = 32;  // pixels across

struct Bounds {
  Score low = kNever;
  Score high = kAlways;
};

// A score for each pixel of a frame, worked out only when asked for. Most of a frame is far from any
// threshold, and its bounds alone settle it. Safe to read from several threads.
class ScoreField {
 public:
  explicit ScoreField(Size size) : size_(size) {}
  virtual ~ScoreField() = default;

  [[nodiscard]] Size size() const { return size_; }

  // Scores one span. `x` is a multiple of kTile.
  virtual void score(int x, int y, int count, Score* scores) const = 0;

  // Bounds the scores in each tile of row `y`. Returns the first later row for which they may not hold.
  virtual int bound(int /*y*/, std::span<Bounds> tiles) const {
    std::ranges::fill(tiles, Bounds{});
    return size_.height;
  }

 private:
  Size size_;
};

inline constexpr int kUnsettled = -1;

// Walks a field's rows as runs of tiles, each run either settled at one byte value or in need of scoring.
template <class Settle>
class TileRuns {
 public:
  struct Run {
    int x;
    int count;  // at most a span
    int value;
  };

  // settle(bounds) gives the value that every score within the bounds leads to, or kUnsettled.
  TileRuns(const ScoreField& field, Settle settle)
      : field_(field), settle_(settle), tiles_(divide_up(field.size().width, kTile)) {}

  // `y` must not decrease from call to call.
  const std::vector<Run>& row(int y) {
    if (y < valid_until_) return runs_;
    valid_until_ = field_.bound(y, tiles_);
    runs_.clear();
    for (int x = 0; x < field_.size().width; x += kTile) {
      const int value = settle_(tiles_[x / kTile]);
      if (x % kSpan == 0 || runs_.back().value != value) runs_.push_back({x, 0, value});
      runs_.back().count += std::min(kTile, field_.size().width - x);
    }
    return runs_;
  }

 private:
  const ScoreField& field_;
  Settle settle_;
  std::vector<Bounds> tiles_;
  std::vector<Run> runs_;
  int valid_until_ = 0;
};

}  // namespace skin
