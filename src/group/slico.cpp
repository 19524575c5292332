#include "group/slico.h"

#include <dlfcn.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "group/slico_module.h"
#include "model/log_odds.h"
#include "score/score_kernels.h"
#include "view/reader.h"
#include "view/sample_kernels.h"

namespace skin {
namespace {

// The module is on our run path. It is never unloaded, since OpenCV's threads may outlive us.
auto* load_slico() {
  void* module = dlopen("skindetect-slico.module", RTLD_NOW | RTLD_LOCAL);
  void* function = module != nullptr ? dlsym(module, "skindetect_slico") : nullptr;
  if (function == nullptr) throw std::runtime_error(std::string("slico cannot be loaded: ") + dlerror());
  return reinterpret_cast<decltype(&skindetect_slico)>(function);
}

}  // namespace

bool Slico::can_group(Size frame, const Settings& settings) {
  return std::min(frame.width, frame.height) >= superpixel_size(settings, frame);
}

void Slico::group(const Frame& frame, const ScoreField& field, float shift, const Settings& settings,
                  Workers& /*workers*/) {
  static auto* const slico = load_slico();
  size_ = frame.size;
  labels_.resize(index(0, size_.height));
  rgb_.resize(3 * (labels_.size() + kSlack));
  PixelBuffer scratch;
  for (int y = 0; y < size_.height; ++y) {
    for_each_span(0, size_.width, [&](int x, int count) {
      interleave(read_rgb(frame, x, y, count, scratch), count, &rgb_[3 * index(x, y)]);
    });
  }
  if (!slico(rgb_.data(), size_.width, size_.height, superpixel_size(settings, size_),
             static_cast<float>(settings.compactness), settings.iterations, labels_.data())) {
    throw std::runtime_error("OpenCV's SLICO failed");
  }

  std::vector<double> sums(std::ranges::max(labels_) + 1);
  std::vector<int> counts(sums.size());
  SpanBuffer<float> probabilities;
  for (int y = 0; y < size_.height; ++y) {
    for_each_span(0, size_.width, [&](int x, int count) {
      field.score(x, y, count, probabilities.data());
      to_probabilities(shift, count, probabilities.data());
      for (int i = 0; i < count; ++i) {
        sums[labels_[index(x + i, y)]] += probabilities[i];
        ++counts[labels_[index(x + i, y)]];
      }
    });
  }
  scores_.resize(sums.size());
  for (size_t i = 0; i < sums.size(); ++i)
    scores_[i] = static_cast<float>(logit(sums[i] / std::max(counts[i], 1)));
}

void Slico::label(int x, int y, int count, int32_t* labels) const {
  std::copy_n(&labels_[index(x, y)], count, labels);
}

int Slico::bound(int /*y*/, std::span<Bounds> tiles) const {
  std::ranges::fill(tiles, Bounds{});
  return size_.height;
}

}  // namespace skin
