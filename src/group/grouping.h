#pragma once

#include <cstdint>
#include <vector>

#include "score/score_field.h"
#include "settings.h"
#include "util/bit_mask.h"
#include "util/workers.h"

namespace skin {

// A way to cut frames into superpixels. It keeps its memory from frame to frame, and nothing else.
class Grouping {
 public:
  virtual ~Grouping() = default;

  // Cuts up `frame`, which must stay mapped while the result is read, and averages the probabilities
  // that `field` plus `shift` stand for.
  virtual void group(const Frame& frame, const ScoreField& field, float shift, const Settings& settings,
                     Workers& workers) = 0;

  // These two follow ScoreField's.
  virtual void label(int x, int y, int count, int32_t* labels) const = 0;
  virtual int bound(int y, std::span<Bounds> tiles) const = 0;

  // The logit of a superpixel's mean probability.
  [[nodiscard]] float score(int32_t label) const { return scores_[label]; }

 protected:
  std::vector<float> scores_;
};

// Gives each pixel its superpixel's score.
class GroupedField : public ScoreField {
 public:
  GroupedField(Size size, const Grouping& grouping) : ScoreField(size), grouping_(grouping) {}

  void score(int x, int y, int count, float* scores) const override;
  int bound(int y, std::span<Bounds> tiles) const override { return grouping_.bound(y, tiles); }

 private:
  const Grouping& grouping_;
};

// The side of a superpixel, in pixels.
[[nodiscard]] int superpixel_size(const Settings& settings, Size frame);

// Marks the pixels whose left or upper neighbour is in another superpixel.
void find_borders(const Grouping& grouping, Size size, BitMask& borders);

}  // namespace skin
