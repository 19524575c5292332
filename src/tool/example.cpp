#include "tool/example.h"

#include <opencv2/imgproc.hpp>

#include "model/files.h"
#include "model/log_odds.h"

namespace skin::tool {
namespace {

cv::Mat crop(const cv::Mat& photo, const std::vector<int>& numbers) {
  const cv::Rect rect(numbers[0], numbers[1], numbers[2], numbers[3]);
  if (rect.empty() || rect.width > photo.cols - rect.x || rect.height > photo.rows - rect.y) {
    throw std::runtime_error("--rect is empty, or reaches outside the picture of " +
                             std::to_string(photo.cols) + " x " + std::to_string(photo.rows));
  }
  return photo(rect);
}

cv::Mat within_range(const cv::Mat& photo, const std::vector<int>& range) {
  const int low_hue = range[0];
  const int high_hue = range[3];
  if (std::max(low_hue, high_hue) > kHues)
    throw std::runtime_error("hues in --hsv-range are OpenCV's, 0 to 180");
  cv::Mat hsv;
  cv::cvtColor(photo, hsv, cv::COLOR_BGR2HSV);
  const auto with_hues = [&](int low, int high) {
    cv::Mat inside;
    cv::inRange(hsv, cv::Scalar(low, range[1], range[2]), cv::Scalar(high, range[4], range[5]), inside);
    return inside;
  };
  return low_hue <= high_hue ? with_hues(low_hue, high_hue)
                             : with_hues(low_hue, kHues) | with_hues(0, high_hue);
}

}  // namespace

Sample read_example(const std::filesystem::path& path, const Selection& selection) {
  cv::Mat photo = read_photo(path).upright();
  return naming_file(path, [&] {
    if (selection.rect.empty() && selection.hsv_range.empty()) {
      throw std::runtime_error("say where the skin is, with --hsv-range or --rect");
    }
    if (!selection.rect.empty()) photo = crop(photo, selection.rect);
    cv::Mat labels(photo.size(), CV_8U, cv::Scalar(kSkin));
    if (!selection.hsv_range.empty()) {
      const cv::Mat inside = within_range(photo, selection.hsv_range);
      if (cv::countNonZero(inside) == 0) throw std::runtime_error("no pixel is within --hsv-range");
      labels.setTo(kUnlabelled, ~inside);
    }
    return Sample{photo, labels};
  });
}

}  // namespace skin::tool
