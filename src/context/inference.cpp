#include "context/inference.h"

#include <algorithm>

namespace skin {

void Tensor::clear_overhang() {
  for (int y = 0; y < size_.height; ++y) std::fill_n(at(size_.width, y), channels_, 0);
  std::fill_n(at(0, size_.height), (size_.width + 1) * channels_, 0);
}

Inference::Inference(const Network& network, Size size) : network_(network), input_(size, kNetworkInputs) {
  int scale = 1;
  for (const Convolution& layer : network.layers) {
    const Size source = result(static_cast<int>(steps_.size()) - 1).size();
    Step step;
    step.scale = scale *= layer.stride;
    step.convolved = Tensor({divide_up(source.width, layer.stride), divide_up(source.height, layer.stride)},
                            layer.outputs);
    if (layer.skip >= 0) {
      step.merged = Tensor(result(layer.skip).size(), layer.outputs);
      scale /= 2;
    }
    steps_.push_back(std::move(step));
  }
}

const Tensor& Inference::result(int layer) const {
  if (layer < 0) return input_;
  return network_.layers[layer].skip >= 0 ? steps_[layer].merged : steps_[layer].convolved;
}

void Inference::place(int layer, const Schedule& schedule) {
  const Convolution& convolution = network_.layers[layer];
  const Tensor& input = result(layer - 1);
  const Step& step = steps_[layer];
  const auto [width, height] = step.convolved.size();
  const int padding = convolution.kernel == 3 ? 1 : 0;
  const int side = convolution.in_squares() ? 2 : 1;
  placements_.clear();
  for (int y = 0; y < height; y += side) {
    const auto add = [&](int begin, int end) {
      Placement next{input.index(begin * convolution.stride - padding, y * convolution.stride - padding),
                     step.convolved.index(begin, y)};
      const Placement advance{side * convolution.stride * convolution.inputs, side * convolution.outputs};
      const int count = divide_up(end - begin, side);
      placements_.resize(placements_.size() + count);
      for (Placement& placement : std::span(placements_).last(count)) {
        placement = next;
        next = {next.input + advance.input, next.output + advance.output};
      }
    };
    if (step.scale >= Schedule::kBlock) {
      add(0, width);
      continue;
    }
    for (const auto& [begin, end] : schedule.due(y * step.scale))
      add(begin / step.scale, divide_up(end, step.scale));
  }
  while (placements_.size() % kPlacementBlock != 0) placements_.push_back(placements_.back());
}

const Tensor& Inference::run(const Schedule& schedule, Workers& workers) {
  const int layers = static_cast<int>(steps_.size());
  for (int index = 0; index < layers; ++index) {
    const Convolution& layer = network_.layers[index];
    const Tensor& source = result(index - 1);
    Step& step = steps_[index];
    place(index, schedule);
    workers.split(static_cast<int>(placements_.size() / kPlacementBlock), [&](size_t begin, size_t end) {
      convolve(layer,
               {source.data(), source.row_stride(), step.convolved.data(), step.convolved.row_stride()},
               std::span(placements_).subspan(begin * kPlacementBlock, (end - begin) * kPlacementBlock));
    });
    if (layer.in_squares()) step.convolved.clear_overhang();
    for (int y = 0; y < step.merged.size().height; ++y) {
      add_doubled(result(layer.skip).at(0, y), step.convolved.at(0, y / 2), step.merged.size().width,
                  layer.outputs, step.merged.at(0, y));
    }
  }
  return result(layers - 1);
}

}  // namespace skin
