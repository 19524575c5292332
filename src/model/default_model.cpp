// Compiles models/default.skinmodel into the library.
#include "model/model_file.h"
#include "util/shared_cache.h"

asm(".pushsection .rodata\n"
    "skin_default_model_begin:\n"
    ".incbin \"" DEFAULT_MODEL_PATH
    "\"\n"
    "skin_default_model_end:\n"
    ".popsection\n");

extern "C" {
[[gnu::visibility("hidden")]] extern const uint8_t skin_default_model_begin[];
[[gnu::visibility("hidden")]] extern const uint8_t skin_default_model_end[];
}

namespace skin {

std::shared_ptr<const Model> default_model() {
  static SharedCache<int, Model> cache;
  return cache.get(0, [] {
    return std::make_shared<const Model>(
        decode_model({&skin_default_model_begin[0], &skin_default_model_end[0]}));
  });
}

}  // namespace skin
