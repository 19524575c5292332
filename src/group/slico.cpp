#include "group/slico.h"

#include <dlfcn.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "group/slico_module.h"
#include "view/reader.h"
#include "view/sample_kernels.h"

namespace skin {
namespace {

// The module is on our run path. It is never unloaded, since OpenCV's threads may outlive us.
auto* load_slico() {
  void* module = dlopen("skindetect-slico.module", RTLD_NOW | RTLD_LOCAL);
  void* function = module != nullptr ? dlsym(module, "skindetect_slico") : nullptr;
  if (function == nullptr) throw std::runtime_error(std::string("slico cannot be loaded: ") + dlerror());
  return reinterpret_cast<decltype(&skindetect_slico)>(function);
}

}  // namespace

bool slico_can_label(Size frame, const SlicParameters& parameters) {
  return std::min(frame.width, frame.height) >= parameters.size;
}

void label_by_slico(const Frame& frame, const SlicParameters& parameters, LabelMap& map) {
  static auto* const slico = load_slico();
  const auto [width, height] = frame.size;
  map.shift = 0;
  map.labels.resize(frame.size);
  Grid<std::array<uint8_t, 3>> rgb;
  rgb.resize(frame.size);
  PixelBuffer scratch;
  for (int y = 0; y < height; ++y) {
    for_each_span(0, width, [&](int x, int count) {
      interleave(read_rgb(frame, x, y, count, scratch), count, rgb.row(y)[x].data());
    });
  }
  if (!slico(rgb[0].data(), width, height, parameters.size, parameters.compactness, parameters.iterations,
             map.labels.row(0))) {
    throw std::runtime_error("OpenCV's SLICO failed");
  }
  map.count = *std::max_element(map.labels.row(0), map.labels.row(height)) + 1;
}

}  // namespace skin
