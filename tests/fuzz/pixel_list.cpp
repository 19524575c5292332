#include "tool/pixel_list.h"

#include <sys/mman.h>
#include <unistd.h>

#include <opencv2/core.hpp>

#include "fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace skin::tool;
  static const int file = memfd_create("list", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) < 0)
    throw std::logic_error("cannot write the list");

  const std::string path = "/proc/self/fd/" + std::to_string(file);
  try {
    read_pixel_list(path, [](const Sample& sample) {
      if (sample.photo.empty() || sample.photo.size() != sample.labels.size()) std::abort();
    });
  } catch (const std::runtime_error& refusal) {
    if (!std::string_view(refusal.what()).starts_with(path)) throw;
  }
  return 0;
}
