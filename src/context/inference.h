// Runs a network.
#pragma once

#include <vector>

#include "context/network.h"
#include "context/schedule.h"
#include "util/workers.h"
#include "view/frame.h"

namespace skin {

// Pixels of `channels` values each, inside a border of zeros that pads the convolutions.
class Tensor {
 public:
  Tensor() = default;
  Tensor(Size size, int channels)
      : size_(size),
        channels_(channels),
        values_(static_cast<size_t>(row_stride()) * (size.height + kBorders)) {}

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int row_stride() const { return (size_.width + kBorders) * channels_ + kSlack; }
  [[nodiscard]] int index(int x, int y) const { return (y + 1) * row_stride() + (x + 1) * channels_; }
  [[nodiscard]] int16_t* data() { return values_.data(); }
  [[nodiscard]] const int16_t* data() const { return values_.data(); }
  [[nodiscard]] int16_t* at(int x, int y) { return &values_[index(x, y)]; }
  [[nodiscard]] const int16_t* at(int x, int y) const { return &values_[index(x, y)]; }

  // The last square of an odd side reaches into the border.
  void clear_overhang();

 private:
  static constexpr int kBorders = 3;  // one pixel before each side, and two after it

  Size size_;
  int channels_ = 0;
  std::vector<int16_t> values_;
};

// The memory for running one network on inputs of one size. The network must outlive it.
class Inference {
 public:
  Inference(const Network& network, Size size);

  [[nodiscard]] Tensor& input() { return input_; }

  // Layers that are finer than the schedule's blocks keep their last results where none is due.
  const Tensor& run(const Schedule& schedule, Workers& workers);

 private:
  struct Step {
    int scale = 1;  // input pixels along each pixel of `convolved`
    Tensor convolved;
    Tensor merged;  // only with a skip
  };

  [[nodiscard]] const Tensor& result(int layer) const;
  void place(int layer, const Schedule& schedule);

  const Network& network_;
  Tensor input_;
  std::vector<Step> steps_;
  std::vector<Placement> placements_;
};

}  // namespace skin
