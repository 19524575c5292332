#include "tool/counts.h"

#include <algorithm>

#include "model/bins.h"

namespace skin::tool {

void add_counts(Model& sum, const Model& more) {
  const std::array sources = histograms_of(more);
  for (size_t index = 0; std::vector<uint64_t> * target : histograms_of(sum)) {
    const std::vector<uint64_t>& source = *sources[index++];
    if (target->empty()) target->resize(source.size());
    std::transform(source.begin(), source.end(), target->begin(), target->begin(), std::plus());
  }
}

double textbook_prior(const Model& model) {
  return has_both_sides(model) ? skin_share(model.rgb) : 0.5;
}

}  // namespace skin::tool
