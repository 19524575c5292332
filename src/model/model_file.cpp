#include "model/model_file.h"

#include "model/envelope.h"
#include "model/files.h"
#include "model/payload.h"
#include "model/validate.h"
#include "util/shared_cache.h"

namespace skin {

std::vector<uint8_t> encode_model(const Model& model) {
  validate(model);
  return seal(serialize(model).get());
}

Model decode_model(std::span<const uint8_t> bytes) {
  Model model = deserialize(unseal(bytes).get());
  validate(model);
  return model;
}

void save_model(const Model& model, const std::filesystem::path& path) {
  naming_file<ModelError>(path, [&] { replace_file(path, encode_model(model)); });
}

std::shared_ptr<const Model> load_model(const std::filesystem::path& path) {
  static SharedCache<std::string, Model> cache;
  return naming_file<ModelError>(path, [&] {
    const std::vector<uint8_t> bytes = read_file(path, kMaxModelBytes);
    g_autofree char* digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes.data(), bytes.size());
    return cache.get(digest, [&] { return std::make_shared<const Model>(decode_model(bytes)); });
  });
}

}  // namespace skin
