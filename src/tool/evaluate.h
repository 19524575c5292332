#pragma once

#include <filesystem>
#include <vector>

#include "tool/dataset.h"
#include "tool/metrics.h"
#include "tool/segmenter.h"

namespace skin::tool {

struct EvaluateOptions {
  DatasetOptions data;
  DetectorOptions detector;
  size_t worst_count = 5;
  std::filesystem::path worst_folder;  // if set, the worst images are drawn there
  int threads = 0;
};

struct ImageResult {
  std::filesystem::path image;
  Confusion confusion;
};

struct Evaluation {
  size_t images = 0;
  Confusion pooled;         // of the masks
  double f1_per_image = 0;  // the mean over images that have a mask; one without skin scores 0
  LevelCounts probabilities;
  std::vector<ImageResult> worst;  // by the share of wrong pixels
};

[[nodiscard]] Evaluation evaluate(const EvaluateOptions& options);

}  // namespace skin::tool
