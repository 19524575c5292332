// Helpers that the model's and the tool's tests share.
#pragma once

#include <glib.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <string>

namespace skin {

// A fixture with a folder that is removed afterwards.
class ScratchTest : public testing::Test {
 protected:
  ScratchTest() {
    g_autofree char* made = g_dir_make_tmp("skindetect-XXXXXX", nullptr);
    folder_ = made;
  }
  ~ScratchTest() override { std::filesystem::remove_all(folder_); }

  // Makes the folders above it.
  [[nodiscard]] std::filesystem::path path(const std::string& name) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    return folder_ / name;
  }

  template <class Bytes = std::string>
  std::filesystem::path write(const std::string& name, const Bytes& bytes) {
    std::ofstream(path(name), std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    return path(name);
  }

 private:
  std::filesystem::path folder_;
};

// The message of what `work` throws, or nothing.
template <class Error = std::runtime_error, class Work>
std::string error_of(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

}  // namespace skin
