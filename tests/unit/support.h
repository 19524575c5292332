#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <memory>
#include <opencv2/core.hpp>
#include <random>
#include <vector>

#include "detector.h"
#include "model/model.h"
#include "view/frame.h"

namespace skin::test {

// Runs a test once for each vector target that this machine has.
class OnEachTarget : public ::testing::TestWithParam<int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  int between(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }
  float real(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }

  // With random slack after it, which must not reach a result.
  std::vector<uint8_t> random_bytes(size_t count);
  std::vector<int16_t> random_shorts(size_t count, int low, int high);
  std::vector<float> random_floats(size_t count, float low, float high);

 private:
  std::mt19937 random_{1};
};

#define ON_EACH_TARGET(suite)                                                                        \
  INSTANTIATE_TEST_SUITE_P(Targets, suite, ::testing::ValuesIn(hwy::SupportedAndGeneratedTargets()), \
                           [](const auto& target) { return hwy::TargetName(target.param); })

inline constexpr Colorimetry kBt709{.yuv = true, .full_range = false, .kr = 0.2126, .kb = 0.0722};
inline constexpr PixelFormat kNv12{.colorimetry = kBt709,
                                   .components = {{{0, 0, 1}, {1, 0, 2, 1, 1}, {1, 1, 2, 1, 1}}}};
inline constexpr PixelFormat kYuy2{.colorimetry = kBt709,
                                   .components = {{{0, 0, 2}, {0, 1, 4, 1}, {0, 3, 4, 1}}}};

// A BGR picture in an 8-bit format, with `padding` bytes after each row.
class Picture {
 public:
  Picture(const cv::Mat& bgr, const PixelFormat& format, int padding = 0);
  Picture(const Picture&) = delete;

  [[nodiscard]] const Frame& frame() const { return frame_; }

 private:
  std::array<std::vector<uint8_t>, 4> planes_;
  Frame frame_;
};

// A real photograph of a person, and where her face is.
cv::Mat portrait();
inline constexpr Rect kPortraitFace{175, 70, 100, 110};

cv::Mat random_picture(int width, int height);
cv::Mat with_noise(const cv::Mat& bgr, double sigma, cv::RNG& random);

// The colour rule alone, pixel by pixel.
Settings bare();

// One stream's grey output, frame by frame.
class Feed {
 public:
  explicit Feed(const Settings& initial = {}, Method method = Method::kBayes,
                std::shared_ptr<const Model> model = nullptr);

  cv::Mat next(const Frame& frame, const Hints& hints = {});
  cv::Mat next(const cv::Mat& bgr, const Hints& hints = {}) {
    return next(Picture(bgr, kBgr).frame(), hints);
  }

  Settings settings;
  Detector detector;
  Findings findings;

 private:
  Method method_;
  std::shared_ptr<const Model> model_;
};

inline int differences(const cv::Mat& first, const cv::Mat& second) {
  return cv::countNonZero(first != second);
}

inline double f1(const cv::Mat& found, const cv::Mat& truth) {
  return 2.0 * cv::countNonZero(found & truth) / (cv::countNonZero(found) + cv::countNonZero(truth));
}

}  // namespace skin::test
