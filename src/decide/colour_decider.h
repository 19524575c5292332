#pragma once

#include <memory>
#include <span>
#include <vector>

#include "score/classifier.h"
#include "util/bit_mask.h"
#include "util/workers.h"

namespace skin {

// Decides by colour alone, with the same result as decide() on a ColourField. Where pixels share their chroma
// it is several times faster.
class ColourDecider {
 public:
  // Sets the pixels whose logit is above `cut`. For RGB, no rounding comes into the first of a frame's.
  struct Decision {
    float cut;
    BitMask& mask;
  };

  // Reads the frame once for all the decisions.
  void decide(const Frame& frame, const std::shared_ptr<const Classifier>& classifier,
              std::span<const Decision> decisions, Workers& workers);

 private:
  struct Table {
    std::shared_ptr<const Classifier> classifier;
    Score cut = 0;
    std::vector<uint64_t> skin_lumas;  // see look_up_decisions()

    void build(const std::shared_ptr<const Classifier>& from, Score above);
  };

  void decide_rows(const Frame& frame, int top, int bottom, std::span<const Decision> decisions) const;

  std::vector<Table> tables_;  // one for each decision
};

}  // namespace skin
