#pragma once

#include <memory>
#include <optional>

#include "context/network.h"
#include "score/calibration.h"
#include "score/classifier.h"
#include "util/grid.h"
#include "view/thumbnail.h"

namespace skin {

inline constexpr int kContextPixels = 73728;  // in the thumbnail that the network sees

// What the network makes of each cell of 2 x 2 thumbnail pixels.
struct Cells {
  Grid<float> offset;
  Grid<float> gain;
  Grid<float> head;  // logits, each against any other skin
  Grid<float> hand;
};

// The context prior of one stream.
class Context {
 public:
  // Looks at a new frame. Each cell keeps `inertia` times its `stillness` of its last value, unless that is
  // null.
  void update(const Thumbnail& thumbnail, const std::shared_ptr<const Classifier>& classifier,
              const Calibration* calibration, const Grid<float>* stillness, float inertia, Workers& workers);

  [[nodiscard]] const Cells& cells() const { return cells_; }

  // What turns the classifier's scores into log likelihood ratios.
  [[nodiscard]] float prior_score() const { return prior_score_; }

  // Some places in a frame of this size that are surely the skin of a head, or none if too few are.
  [[nodiscard]] std::vector<Point> points_on_heads(Size frame) const;

 private:
  void measure_leeway();
  void fade_idle_gains();
  void load_row(const Pixels& rgb, int y, const Calibration* calibration);

  std::shared_ptr<const Classifier> classifier_;  // owns the network that inference_ runs
  std::optional<Inference> inference_;
  float prior_score_ = 0;
  Cells cells_;
  Grid<float> offset_;  // as the network gave them, before the gains fade
  Grid<float> gain_;
  Grid<float> ratio_;   // the middle of each cell's log ratios in the thumbnail
  Grid<float> leeway_;  // how far all of its pixels there are above the threshold, or below it
  Grid<float> least_leeway_;
  Grid<float> most_leeway_;
};

}  // namespace skin
