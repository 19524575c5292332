#include "model/log_odds.h"

#include <algorithm>
#include <array>
#include <limits>

#include "model/bins.h"

namespace skin {
namespace {

constexpr float kNever = -std::numeric_limits<float>::infinity();

// The share of non-skin that a smoothed model spreads evenly over all colours, so that a colour seen
// once as skin and never otherwise is not certain.
constexpr double kUnseenShare = 0.1;

struct Axis {
  int size = 0;
  bool wraps = false;  // otherwise it is mirrored at its ends

  [[nodiscard]] int inside(int index) const {
    const int period = wraps ? size : 2 * size;
    const int folded = (index % period + period) % period;
    return folded < size ? folded : period - 1 - folded;
  }
};

using Shape = std::vector<Axis>;

std::vector<float> gaussian(double sigma) {
  const int radius = static_cast<int>(std::ceil(3 * sigma));
  std::vector<float> taps;
  for (int offset = -radius; offset <= radius; ++offset) {
    taps.push_back(static_cast<float>(std::exp(-0.5 * std::pow(offset / sigma, 2))));
  }
  const float sum = std::accumulate(taps.begin(), taps.end(), 0.0F);
  for (float& tap : taps) tap /= sum;
  return taps;
}

// Blurs along the first axis, where whole slices are contiguous, and moves that axis to the end.
void blur_and_rotate(const std::vector<float>& in, const Axis& axis, const std::vector<float>& taps,
                     std::vector<float>& out) {
  constexpr size_t kBlock = 64;
  const size_t slice = in.size() / axis.size;
  const int radius = static_cast<int>(taps.size() / 2);
  std::vector<const float*> slices;
  for (int index = -radius; index < axis.size + radius; ++index)
    slices.push_back(&in[axis.inside(index) * slice]);

  for (size_t start = 0; start < slice; start += kBlock) {
    const size_t count = std::min(kBlock, slice - start);
    for (int index = 0; index < axis.size; ++index) {
      std::array<float, kBlock> sums{};
      for (size_t tap = 0; tap < taps.size(); ++tap) {
        const float* source = slices[index + tap] + start;
        for (size_t i = 0; i < count; ++i) sums[i] += taps[tap] * source[i];
      }
      for (size_t i = 0; i < count; ++i) out[(start + i) * axis.size + index] = sums[i];
    }
  }
}

// Sums to 1: both kinds of border keep the total.
std::vector<float> smooth_density(const std::vector<uint64_t>& counts, const Shape& shape, double sigma) {
  const double scale = 1 / static_cast<double>(total(counts));
  std::vector<float> density(counts.size());
  std::ranges::transform(counts, density.begin(), [&](uint64_t count) {
    return static_cast<float>(static_cast<double>(count) * scale);
  });
  const std::vector<float> taps = gaussian(sigma);
  std::vector<float> blurred(density.size());
  for (const Axis& axis : shape) {
    blur_and_rotate(density, axis, taps, blurred);
    density.swap(blurred);
  }
  return density;
}

std::vector<float> textbook_log_odds(const Counts& counts, double prior) {
  // Exactly zero under the textbook prior, so that ties stay ties.
  const double own_odds = static_cast<double>(total(counts.skin)) / static_cast<double>(total(counts.other));
  const double shift = prior == skin_share(counts) ? 0 : logit(prior) - std::log(own_odds);
  std::vector<float> scores(counts.skin.size());
  std::ranges::transform(counts.skin, counts.other, scores.begin(), [&](uint64_t skin, uint64_t other) {
    if (skin == 0) return kNever;
    return static_cast<float>(std::log(static_cast<double>(skin) / static_cast<double>(other)) + shift);
  });
  return scores;
}

std::vector<float> log_odds(const Counts& counts, const Shape& shape, double blur, double prior) {
  if (blur == 0) return textbook_log_odds(counts, prior);
  std::vector<float> scores = smooth_density(counts.skin, shape, blur);
  const std::vector<float> others = smooth_density(counts.other, shape, blur);
  const auto unseen = static_cast<float>(kUnseenShare / static_cast<double>(scores.size()));
  const auto shift = static_cast<float>(logit(prior));
  std::ranges::transform(scores, others, scores.begin(), [&](float skin, float other) {
    return skin > 0 ? std::log(skin / (other + unseen)) + shift : kNever;
  });
  return scores;
}

template <class Score>
std::vector<float> for_each_hue_and_saturation(const Model& model, const Score& score_of_bins) {
  std::vector<float> scores(size_t{kHues} * kSaturations);
  for (int index = 0; index < kHues * kSaturations; ++index) {
    const int bin = hue_saturation_bin(model, index);
    scores[index] = score_of_bins(bin / model.saturation_bins, bin % model.saturation_bins);
  }
  return scores;
}

void require(const std::vector<uint64_t>& counts, const std::string& method, const std::string& what) {
  if (counts.empty()) throw ModelError("method " + method + " needs " + what + ", and the model has none");
}

}  // namespace

std::vector<float> bayes_log_odds(const Model& model) {
  require(model.rgb.skin, "bayes", "an RGB histogram of skin");
  require(model.rgb.other, "bayes", "non-skin counts (train with negatives, or use method backproject)");
  return log_odds(model.rgb, Shape(3, {model.bins}), model.blur, model.prior);
}

std::vector<float> backproject_log_odds(const Model& model) {
  const std::vector<uint64_t>& counts = model.hue_saturation.skin;
  require(counts, "backproject", "a hue-saturation histogram of skin");
  std::vector<double> heights(counts.begin(), counts.end());
  if (model.blur > 0) {
    const Shape shape{{model.hue_bins, true}, {model.saturation_bins}};
    std::ranges::copy(smooth_density(counts, shape, model.blur), heights.begin());
  }
  const double peak = std::ranges::max(heights);
  return for_each_hue_and_saturation(model, [&](int hue, int saturation) {
    return static_cast<float>(logit(heights[hue * model.saturation_bins + saturation] / peak));
  });
}

std::vector<float> naive_bayes_log_odds(const Model& model) {
  const Counts& joint = model.hue_saturation;
  require(joint.skin, "naive-bayes", "a hue-saturation histogram of skin");
  require(joint.other, "naive-bayes", "non-skin counts (train with negatives, or use method backproject)");

  Counts hues{std::vector<uint64_t>(model.hue_bins), std::vector<uint64_t>(model.hue_bins)};
  Counts saturations{std::vector<uint64_t>(model.saturation_bins),
                     std::vector<uint64_t>(model.saturation_bins)};
  for (const auto side : {&Counts::skin, &Counts::other}) {
    for (size_t bin = 0; bin < joint.skin.size(); ++bin) {
      (hues.*side)[bin / model.saturation_bins] += (joint.*side)[bin];
      (saturations.*side)[bin % model.saturation_bins] += (joint.*side)[bin];
    }
  }
  // The prior counts once, so the second factor takes an even one.
  const std::vector<float> by_hue = log_odds(hues, {{model.hue_bins, true}}, model.blur, model.prior);
  const std::vector<float> by_saturation = log_odds(saturations, {{model.saturation_bins}}, model.blur, 0.5);
  return for_each_hue_and_saturation(model, [&](int hue, int saturation) {
    const bool never = by_hue[hue] == kNever || by_saturation[saturation] == kNever;
    return never ? kNever : by_hue[hue] + by_saturation[saturation];
  });
}

}  // namespace skin
