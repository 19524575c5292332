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
  void group(const Frame& frame, const ScoreField& field, Score shift, const Settings& settings,
             Workers& workers);

  [[nodiscard]] const LabelMap& map() const { return map_; }

  // For each label, the logit of its mean probability.
  [[nodiscard]] const std::vector<Score>& scores() const { return scores_; }

 private:
  void average(const ScoreField& field, Score shift, int step);

  struct Tally {
    int64_t sum = 0;
    int64_t count = 0;
  };

  Slic slic_;
  LabelMap map_;
  std::vector<Tally> tallies_;
  std::vector<Score> scores_;
};

// Gives each pixel its superpixel's score.
class GroupedField : public ScoreField {
 public:
  GroupedField(Size size, const Grouping& grouping) : ScoreField(size), grouping_(grouping) {}

  void score(int x, int y, int count, Score* scores) const override;

 private:
  const Grouping& grouping_;
};

}  // namespace skin
