#pragma once

#include <vector>

#include "group/label_map.h"
#include "group/slic.h"
#include "score/score_field.h"
#include "settings.h"
#include "util/workers.h"

namespace skin {

// The group stage. It keeps its memory from frame to frame, and nothing else.
class Grouping {
 public:
  // Cuts `frame` into superpixels, and averages the probabilities that `field` plus `shift` stand for.
  void group(const Frame& frame, const ScoreField& field, float shift, const Settings& settings,
             Workers& workers);

  [[nodiscard]] const LabelMap& map() const { return map_; }

  // For each label, the logit of its mean probability.
  [[nodiscard]] const std::vector<float>& scores() const { return scores_; }

 private:
  void average(const ScoreField& field, float shift, int step);

  struct Tally {
    float sum = 0;
    int count = 0;
  };

  Slic slic_;
  LabelMap map_;
  std::vector<Tally> tallies_;
  std::vector<float> scores_;
};

// Gives each pixel its superpixel's score.
class GroupedField : public ScoreField {
 public:
  GroupedField(Size size, const Grouping& grouping) : ScoreField(size), grouping_(grouping) {}

  void score(int x, int y, int count, float* scores) const override;

 private:
  const Grouping& grouping_;
};

}  // namespace skin
