// Runs the layers of a context prior.
#pragma once

#include <vector>

#include "context/context_kernels.h"
#include "model/model.h"
#include "util/workers.h"
#include "view/frame.h"

namespace skin {

// A model's layers in fixed point. It never changes, so streams share it.
struct Network {
  explicit Network(const ContextPrior& prior);

  std::vector<Convolution> layers;
};

// Pixels of `channels` values each, inside a border of zeros that pads the convolutions.
class Tensor {
 public:
  Tensor() = default;
  Tensor(Size size, int channels)
      : size_(size),
        channels_(channels),
        values_(static_cast<size_t>(row_stride()) * (size.height + 2) + size_t{4} * kSlack) {}

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int row_stride() const { return (size_.width + 2) * channels_; }
  [[nodiscard]] int index(int x, int y) const { return (y + 1) * row_stride() + (x + 1) * channels_; }
  [[nodiscard]] int16_t* data() { return values_.data(); }
  [[nodiscard]] const int16_t* data() const { return values_.data(); }
  [[nodiscard]] int16_t* at(int x, int y) { return &values_[index(x, y)]; }
  [[nodiscard]] const int16_t* at(int x, int y) const { return &values_[index(x, y)]; }

 private:
  Size size_;
  int channels_ = 0;
  std::vector<int16_t> values_;
};

// The memory for running one network on inputs of one size. The network must outlive it.
class Inference {
 public:
  Inference(const Network& network, Size size);

  [[nodiscard]] Tensor& input() { return input_; }
  const Tensor& run(Workers& workers);

 private:
  struct Step {
    std::vector<Placement> pixels;
    Tensor convolved;
    Tensor merged;  // only with a skip
  };

  [[nodiscard]] const Tensor& result(int layer) const;

  const Network& network_;
  Tensor input_;
  std::vector<Step> steps_;
};

}  // namespace skin
