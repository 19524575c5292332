#include "tool/io.h"

#include <glib.h>

#include <nlohmann/json.hpp>

#include "model/files.h"
#include "model/model_file.h"

namespace skin::tool {

std::shared_ptr<const Model> open_model(const std::filesystem::path& path) {
  return path == kDefaultModel ? default_model() : load_model(path);
}

Json read_json(const std::filesystem::path& path) {
  constexpr uintmax_t kMaxBytes = uintmax_t{256} << 20;
  return Json::parse(read_file(path, kMaxBytes));
}

std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string printable(const std::string& text) {
  g_autofree char* valid = g_utf8_make_valid(text.data(), std::ssize(text));
  std::string result;
  for (const char* at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
    const gunichar letter = g_utf8_get_char(at);
    const bool shown = g_unichar_isdefined(letter) && !g_unichar_iscntrl(letter);
    result += shown ? std::string(at, g_utf8_next_char(at) - at) : " ";
  }
  return result;
}

void write_output(const std::filesystem::path& path, std::string_view bytes) {
  naming_file(path, [&] {
    replace_file(path, {reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()});
  });
}

}  // namespace skin::tool
