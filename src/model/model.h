// What a .skinmodel file holds. See docs/model-format.md.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace skin {

enum class Method { kHsv = 0, kRgb = 1, kBayes = 2, kBackproject = 3, kNaiveBayes = 4 };

// The stock element's rules, which take no model.
constexpr bool is_fixed_rule(Method method) {
  return method == Method::kHsv || method == Method::kRgb;
}

// A model cannot be read, or cannot do what was asked. The message names the file and the cause.
class ModelError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Skin and non-skin counts over the same bins. A side that the model lacks is empty.
struct Counts {
  std::vector<uint64_t> skin;
  std::vector<uint64_t> other;
  bool operator==(const Counts&) const = default;
};

inline constexpr int kNetworkInputs = 4;  // R, G, B and the log ratio
inline constexpr int kChannelBlock = 16;  // a layer's outputs are a multiple of this
inline constexpr int kMaxContextChannels = 256;

// One convolution, followed by ReLU unless it is the last.
struct ContextLayer {
  int kernel = 1;
  int stride = 1;
  int outputs = 0;
  int skip = -1;               // if set, the output is doubled in size and added to this layer's
  std::vector<float> weights;  // [output][y][x][input]
  std::vector<float> biases;
  bool operator==(const ContextLayer&) const = default;
};

struct ContextPrior {
  double threshold = 0.5;
  std::vector<ContextLayer> layers;
  bool operator==(const ContextPrior&) const = default;
};

struct Model {
  // Colour (r, g, b) is in bin ((r * bins >> 8) * bins + (g * bins >> 8)) * bins + (b * bins >> 8).
  int bins = 0;  // a channel
  Counts rgb;

  int hue_bins = 0;  // over OpenCV's 8-bit hue, 0 to 180; hue-major
  int saturation_bins = 0;
  Counts hue_saturation;

  double blur = 0;  // in bins, applied when counts become scores; 0 is the textbook rule
  double prior = 0.5;
  double bayes_threshold = 0.5;
  double backproject_threshold = 0.5;
  double naive_bayes_threshold = 0.5;

  std::optional<ContextPrior> context;
  std::map<std::string, std::string> provenance;

  bool operator==(const Model&) const = default;
};

}  // namespace skin
