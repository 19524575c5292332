#include "tool/thresholds.h"

#include <algorithm>
#include <cmath>

#include "model/bins.h"
#include "tool/counts.h"

namespace skin::tool {
namespace {

// Thresholds give the best F1 on pictures of which this much is skin.
constexpr double kSkinShare = 0.25;
constexpr double kSkinKept = 0.95;

// F1 is flat near its best, so the very best cut is noise. Take the middle of those this close to it.
constexpr double kTolerance = 0.001;

constexpr double kLogitLimit = 6;
constexpr int kSteps = 1200;

// How much of each side passes each cut, for cuts evenly spaced in log odds.
class Sweep {
 public:
  void add(const std::vector<float>& scores, const Counts& counts) {
    add_side(scores, counts.skin, skin_);
    add_side(scores, counts.other, other_);
  }

  [[nodiscard]] double best_threshold() const {
    const std::vector<double> hits = share_above(skin_);
    const std::vector<double> false_alarms = share_above(other_);
    std::vector<double> f1(kSteps);
    std::ranges::transform(hits, false_alarms, f1.begin(), [](double hit, double false_alarm) {
      return 2 * hit / (1 + hit + false_alarm * (1 - kSkinShare) / kSkinShare);
    });
    const double good = std::ranges::max(f1) - kTolerance;
    std::vector<int> steps;
    for (int step = 0; step < kSteps; ++step) {
      if (f1[step] >= good) steps.push_back(step);
    }
    return threshold_at(steps[steps.size() / 2]);
  }

  [[nodiscard]] double threshold_keeping(double share) const {
    const auto steps = std::ranges::count_if(share_above(skin_), [&](double kept) { return kept >= share; });
    return threshold_at(static_cast<int>(steps) - 1);
  }

 private:
  static void add_side(const std::vector<float>& scores, const std::vector<uint64_t>& counts,
                       std::vector<double>& steps) {
    for (size_t bin = 0; bin < counts.size(); ++bin) {
      const double position = (scores[bin] + kLogitLimit) / (2 * kLogitLimit) * kSteps;
      steps[static_cast<size_t>(std::clamp<double>(position, 0, kSteps - 1))] +=
          static_cast<double>(counts[bin]);
    }
  }

  static std::vector<double> share_above(std::vector<double> steps) {
    std::partial_sum(steps.rbegin(), steps.rend(), steps.rbegin());
    const double all = steps.front();
    for (double& step : steps) step /= all;
    return steps;
  }

  // Rounded, so that the file does not depend on the C library's last digit.
  static double threshold_at(int step) {
    const double cut = 2 * kLogitLimit * step / kSteps - kLogitLimit;
    return std::round(1e4 / (1 + std::exp(-cut))) / 1e4;
  }

  std::vector<double> skin_ = std::vector<double>(kSteps);
  std::vector<double> other_ = std::vector<double>(kSteps);
};

// From a score for each hue and saturation to one for each of the model's bins.
std::vector<float> by_bin(const std::vector<float>& scores, const Model& model) {
  std::vector<float> binned(hue_saturation_size(model));
  for (int index = 0; index < kHues * kSaturations; ++index)
    binned[hue_saturation_bin(model, index)] = scores[index];
  return binned;
}

}  // namespace

void choose_thresholds(Model& whole, const std::array<Model, 2>& halves) {
  if (!has_both_sides(whole)) {
    whole.backproject_threshold = threshold_keeping_skin(whole);
    whole.provenance["thresholds"] = "keep 95% of the training skin";
    return;
  }
  Sweep bayes;
  Sweep backproject;
  Sweep naive_bayes;
  const auto score = [&](const Model& trained, const Model& tested) {
    bayes.add(bayes_log_odds(trained), tested.rgb);
    backproject.add(by_bin(backproject_log_odds(trained), trained), tested.hue_saturation);
    naive_bayes.add(by_bin(naive_bayes_log_odds(trained), trained), tested.hue_saturation);
  };
  if (std::ranges::all_of(halves, has_both_sides)) {
    score(halves[0], halves[1]);
    score(halves[1], halves[0]);
    whole.provenance["thresholds"] = "best F1 on held-out data";
  } else {
    score(whole, whole);
    whole.provenance["thresholds"] = "best F1 on the training data, which is too little to hold any out";
  }
  whole.bayes_threshold = bayes.best_threshold();
  whole.backproject_threshold = backproject.best_threshold();
  whole.naive_bayes_threshold = naive_bayes.best_threshold();
}

double threshold_keeping_skin(const Model& model) {
  Sweep sweep;
  sweep.add(by_bin(backproject_log_odds(model), model), model.hue_saturation);
  return sweep.threshold_keeping(kSkinKept);
}

}  // namespace skin::tool
