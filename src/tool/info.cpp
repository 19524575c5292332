#include "tool/info.h"

#include <algorithm>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "model/bins.h"
#include "tool/counts.h"
#include "tool/io.h"

namespace skin::tool {
namespace {

Json with_totals(Json json, const Counts& counts) {
  const auto in_use = [](const auto& side) { return std::ssize(side) - std::ranges::count(side, 0); };
  json["skin_total"] = total(counts.skin);
  json["non_skin_total"] = total(counts.other);
  json["skin_bins_used"] = in_use(counts.skin);
  json["non_skin_bins_used"] = in_use(counts.other);
  return json;
}

Json describe_context(const ContextPrior& context) {
  size_t parameters = 0;
  for (const ContextLayer& layer : context.layers) parameters += layer.weights.size() + layer.biases.size();
  return {{"layers", context.layers.size()}, {"parameters", parameters}, {"threshold", context.threshold}};
}

Json describe_methods(const Model& model) {
  Json methods = Json::object();
  if (has_both_sides(model)) methods["bayes"]["threshold"] = model.bayes_threshold;
  if (!model.hue_saturation.skin.empty()) {
    methods["backproject"]["threshold"] = model.backproject_threshold;
    if (!model.hue_saturation.other.empty())
      methods["naive-bayes"]["threshold"] = model.naive_bayes_threshold;
  }
  return methods;
}

Json describe(const Model& model) {
  return {{"methods", describe_methods(model)},
          {"prior", model.prior},
          {"blur", model.blur},
          {"rgb", with_totals({{"bins", model.bins}}, model.rgb)},
          {"hue_saturation",
           with_totals({{"hue_bins", model.hue_bins}, {"saturation_bins", model.saturation_bins}},
                       model.hue_saturation)},
          {"context", model.context ? describe_context(*model.context) : Json()},
          {"provenance", model.provenance}};
}

void print_tree(const Json& tree, const std::string& indent, std::ostream& out) {
  constexpr int kKeyWidth = 24;
  for (const auto& [key, value] : tree.items()) {
    const std::string label = indent + printable(key);
    if (value.is_object() && !value.empty()) {
      out << label << "\n";
      print_tree(value, indent + "  ", out);
    } else {
      const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
      out << std::left << std::setw(kKeyWidth) << label << " " << (value.empty() ? "none" : printable(text))
          << "\n";
    }
  }
}

}  // namespace

std::string info_json(const Model& model) {
  return json_text(describe(model));
}

std::string info_table(const Model& model) {
  std::ostringstream table;
  print_tree(describe(model), "", table);
  return table.str();
}

}  // namespace skin::tool
