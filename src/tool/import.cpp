#include "tool/import.h"

#include <cmath>
#include <opencv2/core.hpp>

#include "model/files.h"
#include "model/log_odds.h"
#include "tool/counts.h"
#include "tool/io.h"
#include "tool/thresholds.h"

namespace skin::tool {
namespace {

cv::FileNode find_matrix(const cv::FileStorage& storage, const std::string& name) {
  std::vector<cv::FileNode> matches;
  std::string names;
  for (const cv::FileNode& node : storage.root()) {
    if (!node.isMap() || node["dt"].empty()) continue;
    names += " ";
    names += printable(node.name());
    if (name.empty() || name == node.name()) matches.push_back(node);
  }
  if (names.empty()) throw std::runtime_error("the file holds no matrix");
  if (matches.size() != 1) throw std::runtime_error("pass --name with one of the file's matrices:" + names);
  return matches.front();
}

cv::Mat read_matrix(const std::filesystem::path& path, const std::string& name) {
  require_regular_file(path);
  try {
    const cv::FileStorage storage(path, cv::FileStorage::READ);
    if (!storage.isOpened()) throw std::runtime_error("cannot open the file");
    return find_matrix(storage, name).mat();
  } catch (const cv::Exception& error) {
    throw std::runtime_error("not a matrix saved by cv::FileStorage: " + error.err);
  }
}

// A histogram may be normalised. Scaling by a power of two keeps its ratios as they are.
std::vector<uint64_t> as_counts(const cv::Mat_<double>& histogram) {
  constexpr int kPeakBits = 40;
  if (!cv::checkRange(histogram, true, nullptr, 0))
    throw std::runtime_error("a count is negative, infinite or NaN");
  const double peak = cv::norm(histogram, cv::NORM_INF);
  if (peak == 0) throw std::runtime_error("the histogram holds only zeros");
  std::vector<uint64_t> counts;
  for (const double count : histogram)
    counts.push_back(std::llround(std::ldexp(count, kPeakBits - std::ilogb(peak))));
  return counts;
}

}  // namespace

Model import_histogram(const std::filesystem::path& path, const std::string& name) {
  return naming_file(path, [&] {
    const cv::Mat histogram = read_matrix(path, name);
    if (histogram.dims != 2 || histogram.channels() != 1 || histogram.rows < 2 || histogram.rows > kHues ||
        histogram.cols < 2 || histogram.cols > kSaturations) {
      throw std::runtime_error(
          "not a hue-saturation histogram, which has 2 to 180 rows of hue and 2 to 256 columns");
    }
    Model model;
    model.hue_bins = histogram.rows;
    model.saturation_bins = histogram.cols;
    model.hue_saturation.skin = as_counts(histogram);
    model.backproject_threshold = threshold_keeping_skin(model);
    model.provenance = {{kRecipeKey, "imported"}, {"source", printable(path.filename())}};
    return model;
  });
}

}  // namespace skin::tool
