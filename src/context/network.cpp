#include "context/network.h"

#include <algorithm>
#include <cmath>

namespace skin {
namespace {

// Leaves a sum 10 bits before the binary point, far more than a trained layer needs.
constexpr int kMostWeightBits = 13;
constexpr double kLargestBias = 1 << 30;

std::array<float, 4> to_terms(float a, float b, float c) {
  return {a, (a + b + c) / 2, (a - b + c) / 2, c};
}

// From [output][3][3][input] to [output][4][4][input].
std::vector<float> winograd_weights(const std::vector<float>& weights, size_t inputs) {
  std::vector<float> terms(weights.size() / 9 * kWinogradTerms);
  for (size_t pair = 0; pair < weights.size() / 9; ++pair) {
    const size_t output = pair / inputs;
    const size_t input = pair % inputs;
    const auto along_row = [&](size_t y) {
      const float* row = &weights[(9 * output + 3 * y) * inputs + input];
      return to_terms(row[0], row[inputs], row[2 * inputs]);
    };
    const std::array rows{along_row(0), along_row(1), along_row(2)};
    for (size_t x = 0; x < 4; ++x) {
      const std::array column = to_terms(rows[0][x], rows[1][x], rows[2][x]);
      for (size_t y = 0; y < 4; ++y)
        terms[(kWinogradTerms * output + 4 * y + x) * inputs + input] = column[y];
    }
  }
  return terms;
}

Convolution quantise(const ContextLayer& from, int inputs, bool relu) {
  Convolution layer{from.kernel, from.stride, inputs, from.outputs, from.skip, relu, kMostWeightBits};
  const std::vector<float> weights =
      layer.in_squares() ? winograd_weights(from.weights, inputs) : from.weights;
  const auto [least, most] = std::ranges::minmax(weights);
  while (std::ldexp(std::max(-least, most), layer.weight_bits) > INT16_MAX) --layer.weight_bits;
  const double scale = 1 << layer.weight_bits;

  const size_t taps = layer.taps();
  layer.weights.resize(weights.size() / std::size(TapPair()));
  for (size_t output = 0; output < from.biases.size(); ++output) {
    TapPair* block = &layer.weights[output / kChannelBlock * taps / 2];
    for (size_t tap = 0; tap < taps; ++tap) {
      block[tap / 2][2 * (output % kChannelBlock) + tap % 2] =
          static_cast<int16_t>(std::lrint(weights[output * taps + tap] * scale));
    }
    // The added half makes the final shift round to nearest.
    const double bias = (std::ldexp(from.biases[output], kActivationBits) + 0.5) * scale;
    layer.biases.push_back(static_cast<int32_t>(std::clamp(bias, -kLargestBias, kLargestBias)));
  }
  return layer;
}

}  // namespace

Network::Network(const ContextPrior& prior) {
  for (const ContextLayer& layer : prior.layers) {
    layers.push_back(quantise(layer, layers.empty() ? kNetworkInputs : layers.back().outputs,
                              &layer != &prior.layers.back()));
  }
}

}  // namespace skin
