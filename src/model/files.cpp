#include "model/files.h"

#include <glib.h>

#include <cerrno>
#include <fstream>
#include <string>

namespace skin {

namespace fs = std::filesystem;

void require_regular_file(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw std::runtime_error(error.message());
  if (fs::is_directory(status)) throw std::runtime_error("is a directory, not a file");
  if (!fs::is_regular_file(status)) throw std::runtime_error("is not a regular file");
}

std::vector<uint8_t> read_file(const fs::path& path, uintmax_t max_bytes) {
  require_regular_file(path);
  const uintmax_t size = fs::file_size(path);
  if (size == 0) throw std::runtime_error("the file is empty");
  if (size > max_bytes) {
    throw std::runtime_error("the file is larger than the limit of " + std::to_string(max_bytes >> 20) +
                             " MiB");
  }

  std::vector<uint8_t> bytes(size);
  std::ifstream file(path, std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
    throw std::runtime_error(std::string("cannot read: ") + g_strerror(errno));
  }
  return bytes;
}

void replace_file(const fs::path& path, std::span<const uint8_t> bytes) {
  // Renaming would replace a device such as /dev/null.
  if (fs::exists(path)) require_regular_file(path);
  g_autoptr(GError) error = nullptr;
  if (!g_file_set_contents(path.c_str(), reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes),
                           &error)) {
    throw std::runtime_error(error->message);
  }
}

}  // namespace skin
