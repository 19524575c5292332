// Our SLIC beside OpenCV's at full size, on labelled photographs under SKINDETECT_DATA.
#include <filesystem>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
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

TEST(Superpixels, SlicGainsAsMuchAsOpenCvs) {
  const char* data = std::getenv("SKINDETECT_DATA");
  if (data == nullptr) GTEST_SKIP() << "SKINDETECT_DATA does not name a directory with eval/";
  const std::filesystem::path set = std::filesystem::path(data) / "eval" / "pratheepan";
  Stream stream(bare());
  Pooled ungrouped;
  Pooled ours;
  Pooled theirs;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(set / "images")) {
    const cv::Mat bgr = cv::imread(path, cv::IMREAD_COLOR | cv::IMREAD_IGNORE_ORIENTATION);
    const cv::Mat truth = cv::imread(set / "masks" / (path.stem() += ".png"), cv::IMREAD_GRAYSCALE);
    stream.settings = bare();
    stream.settings.output = Output::kProbability;
    theirs.add(group_by_opencv(bgr, stream.next(bgr)), truth);
    stream.settings.output = Output::kMask;
    ungrouped.add(stream.next(bgr), truth);
    stream.settings.superpixels = Superpixels::kSlic;
    ours.add(stream.next(bgr), truth);
  }
  std::printf("F1: ungrouped %.4f, our SLIC %.4f, OpenCV's %.4f\n", ungrouped.f1(), ours.f1(), theirs.f1());
  EXPECT_GE(ours.f1(), ungrouped.f1() + 0.005);
  EXPECT_GE(ours.f1(), theirs.f1() - 0.005);
}

}  // namespace
}  // namespace skin::test
