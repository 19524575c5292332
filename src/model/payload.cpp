#include "model/payload.h"

#include <bit>

#include "model/bins.h"
#include "model/validate.h"

namespace skin {
namespace {

using Variant = Owned<GVariant, g_variant_unref>;

// See docs/model-format.md for the fields.
constexpr const char* kType = "(i(ayat)(ayat)ii(ayat)(ayat)dddddm(da(iiiiauau))a{ss})";
constexpr const char* kFields = "(i@(ayat)@(ayat)ii@(ayat)@(ayat)ddddd@m(da(iiiiauau))@a{ss})";

Variant swap_if_big_endian(GVariant* floating) {
  Variant value(g_variant_ref_sink(floating));
  if constexpr (std::endian::native == std::endian::big) return Variant(g_variant_byteswap(value.get()));
  return value;
}

// GVariant has no 32-bit float, so floats travel as their bit patterns, in type "u".
template <class T>
GVariant* pack_array(const char* element_type, const std::vector<T>& values) {
  return g_variant_new_fixed_array(G_VARIANT_TYPE(element_type), values.data(), values.size(), sizeof(T));
}

template <class T>
std::span<const T> view_array(GVariant* array) {
  gsize count = 0;
  const void* data = g_variant_get_fixed_array(array, &count, sizeof(T));
  return {static_cast<const T*>(data), count};
}

// A bit for each bin, and a count for each bit that is set.
GVariant* pack_counts(const std::vector<uint64_t>& counts) {
  std::vector<uint8_t> bitmap((counts.size() + 7) / 8);
  std::vector<uint64_t> values;
  for (size_t bin = 0; bin < counts.size(); ++bin) {
    if (counts[bin] == 0) continue;
    bitmap[bin / 8] |= 1U << (bin % 8);
    values.push_back(counts[bin]);
  }
  return g_variant_new("(@ay@at)", pack_array("y", bitmap), pack_array("t", values));
}

std::vector<uint64_t> unpack_counts(GVariant* packed, size_t bins) {
  g_autoptr(GVariant) bitmap_array = g_variant_get_child_value(packed, 0);
  g_autoptr(GVariant) value_array = g_variant_get_child_value(packed, 1);
  const std::span bitmap = view_array<uint8_t>(bitmap_array);
  const std::span values = view_array<uint64_t>(value_array);
  if (bitmap.empty() && values.empty()) return {};
  require_valid(bitmap.size() == (bins + 7) / 8, "a histogram does not match its number of bins");

  std::vector<uint64_t> counts(bins);
  size_t used = 0;
  for (size_t byte = 0; byte < bitmap.size(); ++byte) {
    for (unsigned bits = bitmap[byte]; bits != 0; bits &= bits - 1) {
      const size_t bin = byte * 8 + std::countr_zero(bits);
      require_valid(bin < bins && used < values.size(), "a histogram has too few counts");
      counts[bin] = values[used++];
    }
  }
  require_valid(used == values.size(), "a histogram has too many counts");
  return counts;
}

GVariant* pack_context(const std::optional<ContextPrior>& context) {
  if (!context) return g_variant_new_maybe(G_VARIANT_TYPE("(da(iiiiauau))"), nullptr);
  g_autoptr(GVariantBuilder) layers = g_variant_builder_new(G_VARIANT_TYPE("a(iiiiauau)"));
  for (const ContextLayer& layer : context->layers) {
    g_variant_builder_add(layers, "(iiii@au@au)", layer.kernel, layer.stride, layer.outputs, layer.skip,
                          pack_array("u", layer.weights), pack_array("u", layer.biases));
  }
  return g_variant_new_maybe(nullptr, g_variant_new("(da(iiiiauau))", context->threshold, layers));
}

std::vector<float> unpack_floats(GVariant* array) {
  const std::span floats = view_array<float>(array);
  return {floats.begin(), floats.end()};
}

std::optional<ContextPrior> unpack_context(GVariant* maybe) {
  g_autoptr(GVariant) packed = g_variant_get_maybe(maybe);
  if (packed == nullptr) return std::nullopt;

  ContextPrior context;
  g_autoptr(GVariant) layers = nullptr;
  g_variant_get(packed, "(d@a(iiiiauau))", &context.threshold, &layers);
  require_valid(g_variant_n_children(layers) <= kMaxContextLayers, "the context prior has too many layers");
  context.layers.resize(g_variant_n_children(layers));
  for (size_t index = 0; ContextLayer & layer : context.layers) {
    g_autoptr(GVariant) weights = nullptr;
    g_autoptr(GVariant) biases = nullptr;
    g_variant_get_child(layers, index++, "(iiii@au@au)", &layer.kernel, &layer.stride, &layer.outputs,
                        &layer.skip, &weights, &biases);
    layer.weights = unpack_floats(weights);
    layer.biases = unpack_floats(biases);
  }
  return context;
}

GVariant* pack_provenance(const std::map<std::string, std::string>& provenance) {
  g_autoptr(GVariantBuilder) entries = g_variant_builder_new(G_VARIANT_TYPE("a{ss}"));
  for (const auto& [key, value] : provenance)
    g_variant_builder_add(entries, "{ss}", key.c_str(), value.c_str());
  return g_variant_builder_end(entries);
}

std::map<std::string, std::string> unpack_provenance(GVariant* entries) {
  require_valid(g_variant_n_children(entries) <= kMaxProvenanceEntries,
                "the provenance has too many entries");
  std::map<std::string, std::string> provenance;
  for (size_t index = 0; index < g_variant_n_children(entries); ++index) {
    g_autofree char* key = nullptr;
    g_autofree char* value = nullptr;
    g_variant_get_child(entries, index, "{ss}", &key, &value);
    provenance[key] = value;
  }
  return provenance;
}

}  // namespace

Bytes serialize(const Model& model) {
  const Variant root = swap_if_big_endian(g_variant_new(
      kFields, model.bins, pack_counts(model.rgb.skin), pack_counts(model.rgb.other), model.hue_bins,
      model.saturation_bins, pack_counts(model.hue_saturation.skin), pack_counts(model.hue_saturation.other),
      model.blur, model.prior, model.bayes_threshold, model.backproject_threshold,
      model.naive_bayes_threshold, pack_context(model.context), pack_provenance(model.provenance)));
  return Bytes(g_variant_get_data_as_bytes(root.get()));
}

Model deserialize(GBytes* payload) {
  const Variant root = swap_if_big_endian(g_variant_new_from_bytes(G_VARIANT_TYPE(kType), payload, FALSE));
  Model model;
  g_autoptr(GVariant) rgb_skin = nullptr;
  g_autoptr(GVariant) rgb_other = nullptr;
  g_autoptr(GVariant) hue_skin = nullptr;
  g_autoptr(GVariant) hue_other = nullptr;
  g_autoptr(GVariant) context = nullptr;
  g_autoptr(GVariant) provenance = nullptr;
  g_variant_get(root.get(), kFields, &model.bins, &rgb_skin, &rgb_other, &model.hue_bins,
                &model.saturation_bins, &hue_skin, &hue_other, &model.blur, &model.prior,
                &model.bayes_threshold, &model.backproject_threshold, &model.naive_bayes_threshold, &context,
                &provenance);

  validate_bins(model);
  model.rgb = {unpack_counts(rgb_skin, rgb_size(model)), unpack_counts(rgb_other, rgb_size(model))};
  model.hue_saturation = {unpack_counts(hue_skin, hue_saturation_size(model)),
                          unpack_counts(hue_other, hue_saturation_size(model))};
  model.context = unpack_context(context);
  model.provenance = unpack_provenance(provenance);
  return model;
}

}  // namespace skin
