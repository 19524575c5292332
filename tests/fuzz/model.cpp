// The input is tried as a whole file, and as the payload behind a sound checksum.
#include <algorithm>

#include "fuzzer.h"
#include "model/bins.h"
#include "model/model_file.h"
#include "model/payload.h"
#include "model/validate.h"

namespace skin {
namespace {

constexpr size_t kMostBinsToScore = 4096;  // more only slows the search

template <class Work>
void unless_refused(const Work& work) {
  try {
    work();
  } catch (const ModelError&) {
    return;
  }
}

void check_usable(const Model& model) {
  if (deserialize(serialize(model).get()) != model)
    throw std::logic_error("the model changed on its way back");
  if (rgb_size(model) > kMostBinsToScore || hue_saturation_size(model) > kMostBinsToScore) return;
  for (const auto log_odds : {bayes_log_odds, backproject_log_odds, naive_bayes_log_odds}) {
    unless_refused([&] {
      if (std::ranges::any_of(log_odds(model), [](float score) { return std::isnan(score); }))
        throw std::logic_error("a score is NaN");
    });
  }
}

}  // namespace
}  // namespace skin

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace skin;
  unless_refused([&] { check_usable(decode_model({data, size})); });
  unless_refused([&] {
    const Model model = deserialize(Bytes(g_bytes_new(data, size)).get());
    validate(model);
    check_usable(model);
  });
  return 0;
}
