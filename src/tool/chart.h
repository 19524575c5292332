#pragma once

#include <opencv2/core/mat.hpp>
#include <sstream>
#include <string>
#include <vector>

namespace skin::tool {

// From zero to `end`, with a tick at each `step`.
struct ChartAxis {
  std::string label;
  double end = 1;
  double step = 0.2;
};

// An SVG drawing of panels side by side. Curves and pictures go in the latest panel.
class Chart {
 public:
  void add_panel(const std::string& title, const ChartAxis& across, const ChartAxis& up);

  // Fills the panel. The first row goes at the bottom.
  void add_picture(const cv::Mat& bgr);

  // Points are fractions of the axes.
  void add_curve(const std::string& label, const std::vector<cv::Point2d>& points);

  [[nodiscard]] std::string svg() const;

 private:
  [[nodiscard]] cv::Point2d place(double across, double up) const;
  void add_text(const std::string& text, cv::Point2d at, const char* anchor, int angle = 0);
  void add_line(const std::vector<cv::Point2d>& points, const std::string& style);

  std::ostringstream body_;
  int panels_ = 0;
  int curves_ = 0;
};

}  // namespace skin::tool
