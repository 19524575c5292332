#include "tool/chart.h"

#include <glib.h>

#include <array>
#include <opencv2/core.hpp>

#include "tool/io.h"
#include "tool/picture.h"

namespace skin::tool {
namespace {

constexpr int kSide = 360;
constexpr int kLeft = 64;
constexpr int kRight = 24;
constexpr int kTop = 36;
constexpr int kBottom = 52;
constexpr int kLegendRow = 18;
constexpr int kPanelWidth = kLeft + kSide + kRight;

// Okabe and Ito's, which colour-blind readers can tell apart.
constexpr std::array kColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};

std::string number(double value) {
  std::ostringstream text;
  text << value;
  return text.str();
}

}  // namespace

void Chart::add_panel(const std::string& title, const ChartAxis& across, const ChartAxis& up) {
  ++panels_;
  const std::string grid = R"(stroke="#ddd")";
  for (int tick = 0; tick * across.step <= across.end * 1.001; ++tick) {
    const double x = tick * across.step / across.end;
    add_line({place(x, 0), place(x, 1)}, grid);
    add_text(number(tick * across.step), place(x, 0) + cv::Point2d(0, 18), "middle");
  }
  for (int tick = 0; tick * up.step <= up.end * 1.001; ++tick) {
    const double y = tick * up.step / up.end;
    add_line({place(0, y), place(1, y)}, grid);
    add_text(number(tick * up.step), place(0, y) + cv::Point2d(-6, 4), "end");
  }
  add_text(title, place(0.5, 1) + cv::Point2d(0, -14), "middle");
  add_text(across.label, place(0.5, 0) + cv::Point2d(0, 38), "middle");
  add_text(up.label, place(0, 0.5) + cv::Point2d(-42, 0), "middle", -90);
}

void Chart::add_picture(const cv::Mat& bgr) {
  cv::Mat flipped;
  cv::flip(bgr, flipped, 0);
  const std::string png = encode_png(flipped);
  g_autofree char* encoded = g_base64_encode(reinterpret_cast<const guchar*>(png.data()), png.size());
  body_ << R"(<image x=")" << place(0, 1).x << R"(" y=")" << kTop << R"(" width=")" << kSide
        << R"(" height=")" << kSide
        << R"(" preserveAspectRatio="none" style="image-rendering:pixelated" href="data:image/png;base64,)"
        << encoded << "\"/>\n";
}

void Chart::add_curve(const std::string& label, const std::vector<cv::Point2d>& points) {
  const std::string style =
      R"(stroke-width="2" stroke=")" + std::string(kColours[curves_ % kColours.size()]) + '"';
  std::vector<cv::Point2d> placed;
  placed.reserve(points.size());
  for (const cv::Point2d& point : points) placed.push_back(place(point.x, point.y));
  add_line(placed, style);

  const cv::Point2d key = place(0, 0) + cv::Point2d(0, kBottom + 4 + kLegendRow * curves_++);
  add_line({key, key + cv::Point2d(20, 0)}, style);
  add_text(label, key + cv::Point2d(26, 4), "start");
}

std::string Chart::svg() const {
  std::ostringstream svg;
  svg << R"(<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" font-size="13" width=")"
      << panels_ * kPanelWidth << R"(" height=")" << kTop + kSide + kBottom + curves_ * kLegendRow << "\">\n"
      << R"(<rect width="100%" height="100%" fill="white"/>)" << '\n'
      << body_.str() << "</svg>\n";
  return svg.str();
}

cv::Point2d Chart::place(double across, double up) const {
  return {(panels_ - 1) * kPanelWidth + kLeft + across * kSide, kTop + (1 - up) * kSide};
}

void Chart::add_text(const std::string& text, cv::Point2d at, const char* anchor, int angle) {
  g_autofree char* escaped = g_markup_escape_text(printable(text).c_str(), -1);
  body_ << R"(<text text-anchor=")" << anchor << R"(" transform="translate()" << at.x << ' ' << at.y
        << ") rotate(" << angle << ")\">" << escaped << "</text>\n";
}

void Chart::add_line(const std::vector<cv::Point2d>& points, const std::string& style) {
  body_ << R"(<polyline fill="none" )" << style << R"( points=")";
  for (const cv::Point2d& point : points) body_ << point.x << ',' << point.y << ' ';
  body_ << "\"/>\n";
}

}  // namespace skin::tool
