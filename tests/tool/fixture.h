#pragma once

#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

#include "../model/scratch.h"
#include "tool/dataset.h"

namespace skin::tool {

// A noisy bluish photo with a skin-coloured patch that is off its centre.
inline Sample make_sample(int seed, cv::Size size = {96, 64}) {
  Sample sample{cv::Mat(size, CV_8UC3), cv::Mat::zeros(size, CV_8U)};
  const cv::Rect patch(13, 9, 41, 30);
  cv::RNG random(seed);
  random.fill(sample.photo, cv::RNG::UNIFORM, cv::Scalar(150, 90, 50), cv::Scalar(180, 120, 80));
  random.fill(sample.photo(patch), cv::RNG::UNIFORM, cv::Scalar(120, 145, 200), cv::Scalar(132, 157, 212));
  sample.labels(patch) = kSkin;
  return sample;
}

class ToolTest : public ScratchTest {
 protected:
  std::filesystem::path save(const std::string& name, const cv::Mat& pixels,
                             const std::vector<int>& flags = {}) {
    EXPECT_TRUE(cv::imwrite(path(name), pixels, flags));
    return path(name);
  }

  // Writes SET/images/SEED.png and SET/masks/SEED.png for each seed.
  std::filesystem::path save_set(const std::string& set, const std::vector<int>& seeds) {
    for (const int seed : seeds) {
      const Sample sample = make_sample(seed);
      save(set + "/images/" + std::to_string(seed) + ".png", sample.photo);
      save(set + "/masks/" + std::to_string(seed) + ".png", sample.labels);
    }
    return path(set);
  }
};

}  // namespace skin::tool
