#pragma once

#include <vector>

#include "context/context.h"
#include "score/score_field.h"

namespace skin {

// Colour scores under a prior that varies by place: shapes from the network, edges from colour.
class ContextField : public ScoreField {
 public:
  ContextField(const ScoreField& colour, const Context& context);

  void score(int x, int y, int count, float* scores) const override;
  int bound(int y, std::span<Bounds> tiles) const override;

 private:
  // For each pixel along one side: the last cell centre at or before it, and how far on to the next it lies.
  struct Axis {
    Axis(int pixels, int cell_count);

    std::vector<int32_t> cells;
    std::vector<float> fractions;
  };

  const ScoreField& colour_;
  const Context& context_;
  Axis across_;
  Axis down_;
};

}  // namespace skin
