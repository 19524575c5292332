// Where a colour falls in a model's histograms.
#pragma once

#include <cstddef>
#include <numeric>

#include "model/log_odds.h"
#include "model/model.h"

namespace skin {

inline constexpr int kMinBins = 8;
inline constexpr int kMaxBins = 256;

inline size_t rgb_size(const Model& model) {
  return static_cast<size_t>(model.bins) * model.bins * model.bins;
}

inline size_t hue_saturation_size(const Model& model) {
  return static_cast<size_t>(model.hue_bins) * model.saturation_bins;
}

// Rounds as cv::calcHist and cv::calcBackProject do, which integer division would not.
inline int bin_of(int level, int levels, int bins) {
  return static_cast<int>(level * (static_cast<double>(bins) / levels));
}

// `index` is into a table of [kHues][kSaturations].
inline int hue_saturation_bin(const Model& model, int index) {
  return bin_of(index / kSaturations, kHues, model.hue_bins) * model.saturation_bins +
         bin_of(index % kSaturations, kSaturations, model.saturation_bins);
}

inline uint64_t total(const std::vector<uint64_t>& counts) {
  return std::accumulate(counts.begin(), counts.end(), uint64_t{0});
}

// Ts / (Ts + Tn), the textbook prior.
inline double skin_share(const Counts& counts) {
  const uint64_t skin = total(counts.skin);
  return static_cast<double>(skin) / static_cast<double>(skin + total(counts.other));
}

}  // namespace skin
