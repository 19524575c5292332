#include "model/validate.h"

#include <glib.h>

#include <algorithm>
#include <cmath>

#include "model/bins.h"

namespace skin {
namespace {

constexpr uint64_t kMaxTotal = uint64_t{1} << 62;
constexpr size_t kMaxTextBytes = 65536;

constexpr int kPatchSize = 4;
constexpr int kFinalOutputs = 16;  // offset, gain, head and hand, for 2 x 2 cells
constexpr int kMaxTotalStride = 64;
constexpr float kWeightLimit = 1000;

// False for NaN.
bool within(double value, double low, double high) {
  return value >= low && value <= high;
}

void validate_counts(const std::vector<uint64_t>& counts, size_t bins) {
  if (counts.empty()) return;
  require_valid(counts.size() == bins, "a histogram does not match its number of bins");
  uint64_t sum = 0;
  for (const uint64_t count : counts) {
    require_valid(count <= kMaxTotal - sum, "a histogram's counts add up to more than 2^62");
    sum += count;
  }
  require_valid(sum > 0, "a histogram holds only zeros");
}

void validate_text(const std::string& text) {
  require_valid(text.size() <= kMaxTextBytes, "a provenance entry is longer than 64 KiB");
  require_valid(g_utf8_validate_len(text.data(), text.size(), nullptr), "a provenance entry is not UTF-8");
}

void validate_weights(const std::vector<float>& weights, int expected) {
  require_valid(std::ssize(weights) == expected, "a context layer has the wrong number of weights or biases");
  require_valid(std::ranges::all_of(weights, [](float weight) { return std::abs(weight) < kWeightLimit; }),
                "a context weight is NaN, infinite, or 1000 or more in size");
}

void validate_layer(const ContextLayer& layer, bool first, int inputs) {
  if (first) {
    require_valid(layer.kernel == kPatchSize && layer.stride == kPatchSize,
                  "the first context layer must have kernel 4 and stride 4");
  } else {
    require_valid(
        (layer.kernel == 1 && layer.stride == 1) || (layer.kernel == 3 && within(layer.stride, 1, 2)),
        "a context layer must have kernel 1 and stride 1, or kernel 3 and stride 1 or 2");
  }
  require_valid(within(layer.outputs, 1, kMaxContextChannels) && layer.outputs % kChannelBlock == 0,
                "a context layer's outputs must be a multiple of 16, up to 256");
  validate_weights(layer.weights, layer.outputs * layer.kernel * layer.kernel * inputs);
  validate_weights(layer.biases, layer.outputs);
}

}  // namespace

void validate_bins(const Model& model) {
  require_valid(model.bins == 0 || within(model.bins, kMinBins, kMaxBins), "RGB bins must be 8 to 256");
  require_valid(within(model.hue_bins, 0, kMaxBins) && within(model.saturation_bins, 0, kMaxBins),
                "hue and saturation bins must be at most 256");
}

void validate_context(const ContextPrior& context) {
  const std::vector<ContextLayer>& layers = context.layers;
  require_valid(within(context.threshold, 0, 1), "the context threshold is not from 0 to 1");
  require_valid(!layers.empty() && layers.size() <= kMaxContextLayers,
                "a context prior must have 1 to 64 layers");

  std::vector<int> strides;  // of each layer's result, against the input picture
  int inputs = kNetworkInputs;
  int stride = 1;
  for (const ContextLayer& layer : layers) {
    validate_layer(layer, strides.empty(), inputs);
    stride *= layer.stride;
    require_valid(stride <= kMaxTotalStride, "the context prior's total stride is more than 64");
    if (layer.skip != -1) {
      require_valid(
          layer.skip >= 0 && layer.skip < std::ssize(strides) &&
              layers[layer.skip].outputs == layer.outputs && strides[layer.skip] * 2 == stride,
          "a context layer's skip must name an earlier layer with the same outputs and half the stride");
      stride /= 2;
    }
    strides.push_back(stride);
    inputs = layer.outputs;
  }
  require_valid(inputs == kFinalOutputs && stride == kPatchSize && layers.back().skip == -1,
                "the last context layer must have 16 outputs at total stride 4, and no skip");
}

void validate(const Model& model) {
  validate_bins(model);
  require_valid(model.rgb != Counts{} || model.hue_saturation != Counts{}, "it has no histogram");
  validate_counts(model.rgb.skin, rgb_size(model));
  validate_counts(model.rgb.other, rgb_size(model));
  validate_counts(model.hue_saturation.skin, hue_saturation_size(model));
  validate_counts(model.hue_saturation.other, hue_saturation_size(model));

  require_valid(within(model.blur, 0, kMaxBlur), "the blur is not from 0 to 8");
  require_valid(model.prior > 0 && model.prior < 1, "the prior is not between 0 and 1");
  for (const double threshold :
       {model.bayes_threshold, model.backproject_threshold, model.naive_bayes_threshold}) {
    require_valid(within(threshold, 0, 1), "a threshold is not from 0 to 1");
  }
  if (model.context) {
    require_valid(!model.rgb.skin.empty() && !model.rgb.other.empty(),
                  "a context prior needs RGB counts of both skin and non-skin");
    validate_context(*model.context);
  }
  require_valid(model.provenance.size() <= kMaxProvenanceEntries, "the provenance has too many entries");
  for (const auto& [key, value] : model.provenance) {
    validate_text(key);
    validate_text(value);
  }
}

}  // namespace skin
