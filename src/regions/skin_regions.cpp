#include "regions/skin_regions.h"

#include <algorithm>
#include <map>

#include "score/score_kernels.h"

namespace skin {
namespace {

constexpr int kConfidenceSamples = 64;

double probability_at(const ScoreField& field, Score shift, int x, int y) {
  SpanBuffer<Score> scores{};
  const int in_tile = x % kTile;
  field.score(x - in_tile, y, in_tile + 1, scores.data());
  to_probabilities(shift, in_tile + 1, scores.data());
  return 1.0 * scores[in_tile] / kCertain;
}

struct Sampling {
  size_t region;
  int step;
  int next;  // pixels of the blob until the next sample
  int taken = 0;
};

}  // namespace

std::vector<Region> skin_regions(const Blobs& blobs, const ScoreField& field, Score shift,
                                 const RegionLimits& limits) {
  std::vector<int> chosen;
  for (int i = 0; i < std::ssize(blobs.blobs()); ++i) {
    if (blobs.blobs()[i].area >= limits.least_area) chosen.push_back(i);
  }
  std::ranges::stable_sort(chosen, std::greater(), [&](int i) { return blobs.blobs()[i].area; });
  chosen.resize(std::min<size_t>(chosen.size(), limits.most));

  std::vector<Region> regions;
  std::map<int, Sampling> samplings;
  for (const int i : chosen) {
    const auto& [box, area] = blobs.blobs()[i];
    const int step = divide_up(area, kConfidenceSamples);
    samplings[i] = {regions.size(), step, step / 2};
    regions.push_back({.box = box, .area = area});
  }
  for (const Run& run : blobs.runs()) {
    const auto found = samplings.find(run.blob);
    if (found == samplings.end()) continue;
    auto& [region, step, next, taken] = found->second;
    for (; next < run.end - run.begin; next += step) {
      double& mean = regions[region].confidence;
      mean += (probability_at(field, shift, run.begin + next, run.y) - mean) / ++taken;
    }
    next -= run.end - run.begin;
  }
  return regions;
}

}  // namespace skin
