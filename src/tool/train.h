#pragma once

#include <filesystem>
#include <vector>

#include "model/model.h"
#include "tool/dataset.h"
#include "tool/example.h"

namespace skin::tool {

struct TrainOptions {
  DatasetOptions data;
  std::vector<std::filesystem::path> examples;
  Selection selection;
  std::vector<std::filesystem::path> pixel_lists;
  bool ignore_backgrounds = false;  // of masks

  int bins = 64;
  int hue_bins = 60;
  int saturation_bins = 64;
  double blur = 0.8;
  bool plain = false;

  int threads = 0;
};

// The result does not depend on the number of threads.
[[nodiscard]] Model train(const TrainOptions& options);

}  // namespace skin::tool
