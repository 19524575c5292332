// What grouping and calibration gain on labelled photographs. SKINDETECT_DATA names their directory.
#include <filesystem>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#if CV_VERSION_MAJOR >= 5
#include <opencv2/geometry.hpp>
#endif
#include <opencv2/ximgproc/slic.hpp>

#include "model/model_file.h"
#include "support.h"

namespace skin::test {
namespace {

cv::Mat group_by_opencv(const cv::Mat& bgr, const cv::Mat1b& probability) {
  cv::Mat lab;
  cv::cvtColor(bgr, lab, cv::COLOR_BGR2Lab);
  const auto slic = cv::ximgproc::createSuperpixelSLIC(lab, cv::ximgproc::SLIC,
                                                       cvRound(std::sqrt(bgr.rows * bgr.cols / 2000.0)), 10);
  slic->iterate(10);
  slic->enforceLabelConnectivity();
  cv::Mat1i labels;
  slic->getLabels(labels);
  const double threshold = 255 * default_model()->bayes_threshold;
  std::vector<double> surplus(slic->getNumberOfSuperpixels());
  for (int i = 0; i < bgr.rows * bgr.cols; ++i) surplus.at(labels(i)) += probability(i) - threshold;
  cv::Mat1b mask(bgr.size());
  for (int i = 0; i < bgr.rows * bgr.cols; ++i) mask(i) = surplus[labels(i)] > 0 ? 255 : 0;
  return mask;
}

struct Pooled {
  double hits = 0;
  double mistakes = 0;

  void add(const cv::Mat& mask, const cv::Mat& truth) {
    hits += cv::countNonZero(mask & (truth == 255));
    mistakes += cv::countNonZero(truth == ~mask);
  }
  [[nodiscard]] double f1() const { return 2 * hits / (2 * hits + mistakes); }
};

class Photographs : public ::testing::Test {
 protected:
  void SetUp() override {
    const char* data = std::getenv("SKINDETECT_DATA");
    if (data == nullptr) GTEST_SKIP() << "SKINDETECT_DATA does not name a directory with eval/";
    const std::filesystem::path set = std::filesystem::path(data) / "eval" / "pratheepan";
    for (const std::filesystem::path& path : std::filesystem::directory_iterator(set / "images")) {
      labelled_.emplace_back(cv::imread(path, cv::IMREAD_COLOR | cv::IMREAD_IGNORE_ORIENTATION),
                             cv::imread(set / "masks" / (path.stem() += ".png"), cv::IMREAD_GRAYSCALE));
    }
  }

  struct Gains {
    double plain, calibrated, adapted;
  };
  Gains learn_in_light(const cv::Scalar& bgr_gains, bool context);

  std::vector<std::pair<cv::Mat, cv::Mat>> labelled_;
};

// What a user would pick: the largest square of skin.
Rect square_inside(const cv::Mat& truth) {
  cv::Mat depth;
  cv::distanceTransform(truth == 255, depth, cv::DIST_C, 3);
  double reach = 0;
  cv::Point centre;
  cv::minMaxLoc(depth, nullptr, &reach, nullptr, &centre);
  const int half = cvRound(reach);
  return {centre.x - half, centre.y - half, 2 * half, 2 * half};
}

// The gains are on linear light.
Photographs::Gains Photographs::learn_in_light(const cv::Scalar& bgr_gains, bool context) {
  cv::Mat on_levels;
  cv::pow(bgr_gains, 1 / 2.2, on_levels);
  std::array<Pooled, 3> pooled;
  for (const auto& [bgr, truth] : labelled_) {
    cv::Mat lit;
    cv::multiply(bgr, on_levels, lit);
    const Picture picture(lit, kBgr);
    Feed feed({.context = context, .smoothing = 0, .adapt = true});
    pooled[0].add(feed.next(picture.frame()), truth);
    for (int frame = 0; frame < 4; ++frame) feed.next(picture.frame());
    pooled[2].add(feed.next(picture.frame()), truth);
    pooled[1].add(feed.next(picture.frame(), {.skin_sample = square_inside(truth), .faces = {}}), truth);
  }
  std::cout << "F1 in light " << bgr_gains << (context ? "" : ", colour alone") << ": " << pooled[0].f1()
            << ", calibrated " << pooled[1].f1() << ", adapted " << pooled[2].f1() << "\n";
  return {pooled[0].f1(), pooled[1].f1(), pooled[2].f1()};
}

TEST_F(Photographs, CalibrationWinsBackWhatBadLightLoses) {
  const auto held = compile_classifier(default_model(), Method::kBayes, {});  // so that it is built once
  for (const bool context : {true, false}) {
    const Gains daylight = learn_in_light({1, 1, 1}, context);
    EXPECT_GT(daylight.calibrated, daylight.plain - 0.01);
    EXPECT_GT(daylight.adapted, daylight.plain - 0.01);
    for (const cv::Scalar& light :
         {cv::Scalar(1.5, 1, 0.5), cv::Scalar(0.35, 0.8, 1.3), cv::Scalar(0.25, 0.25, 0.25)}) {
      const Gains gains = learn_in_light(light, context);
      EXPECT_GT(gains.calibrated, gains.plain + 0.01);
      EXPECT_GT(gains.adapted, gains.plain + 0.01);
    }
  }
}

TEST_F(Photographs, SlicGainsAsMuchAsOpenCvs) {
  Feed feed(bare());
  Pooled ungrouped;
  Pooled ours;
  Pooled theirs;
  for (const auto& [bgr, truth] : labelled_) {
    feed.settings = bare();
    feed.settings.output = Output::kProbability;
    theirs.add(group_by_opencv(bgr, feed.next(bgr)), truth);
    feed.settings.output = Output::kMask;
    ungrouped.add(feed.next(bgr), truth);
    feed.settings.superpixels = Superpixels::kSlic;
    ours.add(feed.next(bgr), truth);
  }
  std::printf("F1: ungrouped %.4f, our SLIC %.4f, OpenCV's %.4f\n", ungrouped.f1(), ours.f1(), theirs.f1());
  EXPECT_GE(ours.f1(), ungrouped.f1() + 0.005);
  EXPECT_GE(ours.f1(), theirs.f1() - 0.005);
}

}  // namespace
}  // namespace skin::test
