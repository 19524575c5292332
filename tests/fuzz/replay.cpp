// Runs a fuzzer's checks on its corpus, with any compiler.
#include <gtest/gtest.h>

#include "fuzzer.h"
#include "model/files.h"

namespace {

TEST(Corpus, IsAcceptedOrProperlyRefused) {
  int files = 0;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(CORPUS)) {
    const std::vector<uint8_t> bytes = skin::read_file(path, 1 << 20);
    EXPECT_NO_THROW(LLVMFuzzerTestOneInput(bytes.data(), bytes.size())) << path;
    ++files;
  }
  EXPECT_GT(files, 0);
}

}  // namespace
