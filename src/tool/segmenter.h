#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>

#include "detector.h"
#include "tool/io.h"

namespace skin::tool {

struct DetectorOptions {
  std::filesystem::path model = kDefaultModel;
  Method method = Method::kBayes;
  Settings settings;
};

// Runs the element's detector on still pictures, each by itself.
class Segmenter {
 public:
  explicit Segmenter(const DetectorOptions& options);

  // BGR in; a mask or probabilities out, in grey.
  [[nodiscard]] cv::Mat run(const cv::Mat& photo, Output output);

 private:
  std::shared_ptr<const Model> model_;
  std::shared_ptr<const Classifier> classifier_;
  Settings settings_;
  Detector detector_;
};

}  // namespace skin::tool
