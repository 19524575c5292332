#include "tool/plot.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <opencv2/imgproc.hpp>

#include "model/files.h"
#include "model/log_odds.h"
#include "tool/chart.h"

namespace skin::tool {
namespace {

std::vector<cv::Point2d> roc_points(const Json& report) {
  if (!report.contains("sweep")) throw std::runtime_error("not a report from `evaluate --json`");
  if (report.at("roc_area").is_null())
    throw std::runtime_error("a ROC curve needs both skin and non-skin labels");
  std::vector<cv::Point2d> points{{1, 1}};
  for (const Json& row : report.at("sweep")) {
    points.emplace_back(row.at("false_positive_rate").get<double>(), row.at("detection_rate").get<double>());
  }
  points.emplace_back(0, 0);
  return points;
}

void add_hue_saturation_panel(Chart& chart, const std::string& title, const cv::Mat& hue_by_saturation) {
  cv::Mat transposed;
  cv::transpose(hue_by_saturation, transposed);
  chart.add_panel(title, {"hue", kHues, 30}, {"saturation", kSaturations, 64});
  chart.add_picture(transposed);
}

cv::Mat heat_map(const std::vector<uint64_t>& counts, int hue_bins) {
  const auto peak = static_cast<double>(std::ranges::max(counts));
  std::vector<uint8_t> levels(counts.size());
  std::ranges::transform(counts, levels.begin(), [&](uint64_t count) {
    return cv::saturate_cast<uint8_t>(255 * std::sqrt(static_cast<double>(count) / peak));
  });
  cv::Mat heat;
  cv::applyColorMap(cv::Mat(levels).reshape(1, hue_bins), heat, cv::COLORMAP_VIRIDIS);
  return heat;
}

cv::Mat colours_of_value(int value) {
  cv::Mat_<cv::Vec3b> hsv(kHues, kSaturations);
  for (int hue = 0; hue < kHues; ++hue) {
    for (int saturation = 0; saturation < kSaturations; ++saturation) {
      hsv(hue, saturation) = cv::Vec3i(hue, saturation, value);
    }
  }
  cv::Mat bgr;
  cv::cvtColor(hsv, bgr, cv::COLOR_HSV2BGR);
  return bgr;
}

}  // namespace

std::string plot_roc(const std::vector<std::filesystem::path>& reports) {
  Chart chart;
  chart.add_panel("ROC", {"false-positive rate"}, {"detection rate"});
  for (const std::filesystem::path& path : reports) {
    chart.add_curve(path.stem(), naming_file(path, [&] { return roc_points(read_json(path)); }));
  }
  return chart.svg();
}

std::string plot_histogram(const std::filesystem::path& model) {
  const std::shared_ptr<const Model> opened = open_model(model);
  const Counts& counts = opened->hue_saturation;
  if (counts == Counts{}) throw ModelError(model.string() + ": the model has no hue-saturation histogram");
  Chart chart;
  for (const auto& [title, side] : {std::pair{"skin", &counts.skin}, std::pair{"non-skin", &counts.other}}) {
    if (side->empty()) continue;
    add_hue_saturation_panel(chart, std::string(title) + " (square root of the count)",
                             heat_map(*side, opened->hue_bins));
  }
  return chart.svg();
}

std::string plot_region(DetectorOptions options) {
  options.settings.context = false;
  options.settings.postprocess = false;
  Segmenter segmenter(options);
  Chart chart;
  for (const int value : {64, 128, 192, 240}) {
    cv::Mat colours = colours_of_value(value);
    const cv::Mat faded = 0.1 * colours + cv::Scalar::all(220);
    faded.copyTo(colours, ~segmenter.run(colours, Output::kMask));
    add_hue_saturation_panel(chart, "skin at value " + std::to_string(value), colours);
  }
  return chart.svg();
}

}  // namespace skin::tool
