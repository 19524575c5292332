#pragma once

#include <array>
#include <memory>
#include <optional>

#include "context/cells.h"
#include "context/inference.h"
#include "score/calibration.h"
#include "score/classifier.h"
#include "util/grid.h"
#include "view/thumbnail.h"

namespace skin {

inline constexpr int kContextPixels = 73728;  // in the thumbnail that the network sees

// The context prior of one stream.
class Context {
 public:
  struct Sight {
    const Thumbnail& thumbnail;
    const Calibration* calibration;  // may be null
    const Stillness* stillness;      // null if the frame stands alone
    double smoothing;
  };

  // Looks at a new frame. Cells that hold still follow the network slowly.
  void update(const Sight& sight, const std::shared_ptr<const Classifier>& classifier, Workers& workers);

  [[nodiscard]] const Cells& cells() const { return cells_; }

  // What turns the classifier's scores into log likelihood ratios.
  [[nodiscard]] Score prior() const { return prior_; }

  // Some places in a frame of this size that are surely the skin of a head, or none if too few are.
  [[nodiscard]] std::vector<Point> points_on_heads(Size frame) const;

 private:
  void start(const std::shared_ptr<const Classifier>& classifier, Size thumbnail);
  void load_row(const Thumbnail& thumbnail, const ColourMap& rgb_of, int y);
  void follow_outputs(const Tensor& outputs, const Sight& sight);
  void fade_idle_gains();

  std::shared_ptr<const Classifier> classifier_;  // owns the network that inference_ runs
  std::optional<Inference> inference_;
  Schedule schedule_;
  Score prior_ = 0;
  Grid<Score> ratios_;  // of each thumbnail pixel; rows have slack
  Cells fresh_;         // this frame's outputs
  Cells cells_;
  Grid<Score> offset_;  // before the gains fade
  Grid<int16_t> gain_;
  Grid<Score> middle_;  // of each cell's ratios
  Grid<Score> leeway_;  // see measure_cells(); each row repeats its first and last cell
};

}  // namespace skin
