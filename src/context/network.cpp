#include "context/network.h"

#include <algorithm>
#include <cmath>

namespace skin {
namespace {

// Leaves a sum 10 bits before the binary point, far more than a trained layer needs.
constexpr int kMostWeightBits = 13;
constexpr double kLargestBias = 1 << 30;

Convolution quantise(const ContextLayer& layer, int inputs, bool relu) {
  float largest = 0;
  for (const float weight : layer.weights) largest = std::max(largest, std::abs(weight));
  int bits = kMostWeightBits;
  while (std::ldexp(largest, bits) > INT16_MAX) --bits;
  const double scale = 1 << bits;

  std::vector<int16_t> weights(layer.weights.size());
  std::vector<int32_t> biases(layer.outputs);
  const size_t taps = weights.size() / layer.outputs;
  for (size_t output = 0; output < biases.size(); ++output) {
    const size_t in_block = output % kChannelBlock;
    int16_t* packed = &weights[(output - in_block) * taps + 2 * in_block];
    for (size_t tap = 0; tap < taps; ++tap) {
      packed[(tap - tap % 2) * kChannelBlock + tap % 2] =
          static_cast<int16_t>(std::lrint(layer.weights[output * taps + tap] * scale));
    }
    // The added half makes the final shift round to nearest.
    const double bias = (std::ldexp(layer.biases[output], kActivationBits) + 0.5) * scale;
    biases[output] = static_cast<int32_t>(std::clamp(bias, -kLargestBias, kLargestBias));
  }
  return {layer.kernel, layer.stride,       inputs,           layer.outputs, layer.skip, relu,
          bits,         std::move(weights), std::move(biases)};
}

std::vector<Placement> place_pixels(const Convolution& layer, const Tensor& input, const Tensor& output) {
  const int padding = layer.kernel == 3 ? 1 : 0;
  std::vector<Placement> pixels;
  for (int y = 0; y < output.size().height; ++y) {
    for (int x = 0; x < output.size().width; ++x) {
      pixels.push_back(
          {input.index(x * layer.stride - padding, y * layer.stride - padding), output.index(x, y)});
    }
  }
  while (pixels.size() % kPixelBlock != 0) pixels.push_back(pixels.back());
  return pixels;
}

}  // namespace

Network::Network(const ContextPrior& prior) {
  for (const ContextLayer& layer : prior.layers) {
    layers.push_back(quantise(layer, layers.empty() ? kNetworkInputs : layers.back().outputs,
                              &layer != &prior.layers.back()));
  }
}

Inference::Inference(const Network& network, Size size) : network_(network), input_(size, kNetworkInputs) {
  for (const Convolution& layer : network.layers) {
    const Tensor& source = result(static_cast<int>(steps_.size()) - 1);
    Step step;
    step.convolved =
        Tensor({divide_up(source.size().width, layer.stride), divide_up(source.size().height, layer.stride)},
               layer.outputs);
    step.pixels = place_pixels(layer, source, step.convolved);
    if (layer.skip >= 0) step.merged = Tensor(result(layer.skip).size(), layer.outputs);
    steps_.push_back(std::move(step));
  }
}

const Tensor& Inference::result(int layer) const {
  if (layer < 0) return input_;
  return network_.layers[layer].skip >= 0 ? steps_[layer].merged : steps_[layer].convolved;
}

const Tensor& Inference::run(Workers& workers) {
  const int layers = static_cast<int>(steps_.size());
  for (int index = 0; index < layers; ++index) {
    const Convolution& layer = network_.layers[index];
    const Tensor& source = result(index - 1);
    Step& step = steps_[index];
    workers.split(static_cast<int>(step.pixels.size() / kPixelBlock), [&](size_t begin, size_t end) {
      convolve(layer, source.data(), source.row_stride(),
               std::span(step.pixels).subspan(begin * kPixelBlock, (end - begin) * kPixelBlock),
               step.convolved.data());
    });
    for (int y = 0; y < step.merged.size().height; ++y) {
      add_doubled(result(layer.skip).at(0, y), step.convolved.at(0, y / 2), step.merged.size().width,
                  layer.outputs, step.merged.at(0, y));
    }
  }
  return result(layers - 1);
}

}  // namespace skin
