#include "tool/context.h"

#include <glib.h>

#include <bit>
#include <nlohmann/json.hpp>

#include "model/files.h"
#include "model/log_odds.h"
#include "model/validate.h"
#include "tool/io.h"

namespace skin::tool {
namespace {

int whole_number(const Json& layer, const char* key) {
  constexpr double kLimit = 1 << 16;
  const Json& value = layer.at(key);
  if (!value.is_number_integer() || std::abs(value.get<double>()) > kLimit) {
    throw std::runtime_error(std::string("a layer's ") + key + " is not a small whole number");
  }
  return value;
}

ContextPrior parse_context(const Json& json) {
  ContextPrior context{json.at("threshold"), {}};
  for (const Json& layer : json.at("layers")) {
    context.layers.push_back({whole_number(layer, "kernel"), whole_number(layer, "stride"),
                              whole_number(layer, "outputs"), whole_number(layer, "skip"),
                              layer.at("weights"), layer.at("biases")});
  }
  validate_context(context);
  return context;
}

}  // namespace

std::string raw_log_ratios(const Model& model) {
  const auto prior = static_cast<float>(logit(model.prior));
  std::string bytes;
  for (const float log_odds : bayes_log_odds(model)) {
    const uint32_t word = GUINT32_TO_LE(std::bit_cast<uint32_t>(log_odds - prior));
    bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
  }
  return bytes;
}

ContextPrior read_context(const std::filesystem::path& path) {
  if (path.extension() == ".json") return naming_file(path, [&] { return parse_context(read_json(path)); });
  const std::shared_ptr<const Model> model = open_model(path);
  if (!model->context) throw ModelError(path.string() + ": the model has no context prior");
  return *model->context;
}

}  // namespace skin::tool
