#include "tool/merge.h"

#include <charconv>
#include <set>

#include "model/files.h"
#include "model/validate.h"
#include "tool/counts.h"
#include "tool/io.h"

namespace skin::tool {
namespace {

std::string noted(const Model& model, const std::string& key) {
  const auto entry = model.provenance.find(key);
  return entry == model.provenance.end() ? "" : entry->second;
}

uint64_t images_in(const Model& model) {
  const std::string text = noted(model, kImagesKey);
  uint64_t images = 0;
  std::from_chars(text.data(), text.data() + text.size(), images);
  return images;
}

void add_shard(Model& sum, const Model& shard) {
  if (shard.bins != sum.bins || shard.hue_bins != sum.hue_bins ||
      shard.saturation_bins != sum.saturation_bins) {
    throw std::runtime_error("its numbers of bins differ from the first shard's");
  }
  add_counts(sum, shard);
  const uint64_t images = images_in(sum) + images_in(shard);
  std::erase_if(sum.provenance, [&](const auto& entry) { return noted(shard, entry.first) != entry.second; });
  sum.provenance[kImagesKey] = std::to_string(images);
  validate(sum);  // before the next sum could overflow
}

}  // namespace

Model merge(const std::vector<std::filesystem::path>& shards) {
  Model sum;
  std::set<std::filesystem::path> seen;
  for (const std::filesystem::path& path : shards) {
    const std::shared_ptr<const Model> shard = open_model(path);
    naming_file(path, [&] {
      if (noted(*shard, kRecipeKey) != kPlainRecipe || shard->context) {
        throw std::runtime_error(
            "only models trained with --plain, and without a context prior, can be merged");
      }
      if (!seen.insert(std::filesystem::weakly_canonical(path)).second)
        throw std::runtime_error("is given twice");
      if (seen.size() == 1) {
        sum = *shard;
      } else {
        add_shard(sum, *shard);
      }
    });
  }
  sum.prior = textbook_prior(sum);
  return sum;
}

}  // namespace skin::tool
