#include "context/context.h"

#include <algorithm>
#include <cstring>
#include <opencv2/imgproc.hpp>

#include "model/log_odds.h"
#include "view/sample_kernels.h"

namespace skin {
namespace {

constexpr float kActivationUnit = 1.F / (1 << kActivationBits);

// The last layer gives each output for 2 x 2 cells, in reading order.
void unfold(const Tensor& outputs, int output, int least, const Grid<float>* stillness, float inertia,
            Grid<float>& cells) {
  const int width = 2 * outputs.size().width;
  cells.resize({width, 2 * outputs.size().height});
  SpanBuffer<int16_t> fresh;
  for (int y = 0; y < cells.size().height; ++y) {
    const int16_t* pairs = outputs.at(0, y / 2) + (4 * output + y % 2 * 2);
    for (int x = 0; x < width; x += 2)
      std::memcpy(&fresh[x], pairs + x / 2 * kChannelBlock, 2 * sizeof(int16_t));
    float* row = cells.row(y);
    const float* still = stillness != nullptr ? stillness->row(y) : nullptr;
    for (int x = 0; x < width; ++x) {
      const float value = static_cast<float>(std::max<int>(fresh[x], least)) * kActivationUnit;
      row[x] = still != nullptr ? value + inertia * still[x] * (row[x] - value) : value;
    }
  }
}

cv::Mat1f as_mat(Grid<float>& grid) {
  return {grid.size().height, grid.size().width, grid.row(0)};
}

}  // namespace

void Context::update(const Thumbnail& thumbnail, const std::shared_ptr<const Classifier>& classifier,
                     const Calibration* calibration, const Grid<float>* stillness, float inertia,
                     Workers& workers) {
  if (!inference_ || classifier != classifier_ || thumbnail.size() != inference_->input().size()) {
    inference_.emplace(*classifier->network(), thumbnail.size());
    classifier_ = classifier;
    prior_score_ = static_cast<float>(logit(classifier->prior().value_or(0.5)));
    stillness = nullptr;
  }
  workers.split(thumbnail.size().height, [&](int begin, int end) {
    for (int y = begin; y < end; ++y) load_row(thumbnail.row(y), y, calibration);
  });
  const Tensor& outputs = inference_->run(workers);
  unfold(outputs, 0, INT16_MIN, stillness, inertia, offset_);
  unfold(outputs, 1, 0, stillness, inertia, gain_);
  unfold(outputs, 2, INT16_MIN, stillness, inertia, cells_.head);
  unfold(outputs, 3, INT16_MIN, stillness, inertia, cells_.hand);
  measure_leeway();
  fade_idle_gains();
}

void Context::measure_leeway() {
  const auto [width, height] = offset_.size();
  for (Grid<float>* grid : {&ratio_, &leeway_, &least_leeway_, &most_leeway_, &cells_.offset, &cells_.gain}) {
    grid->resize({width, height});
  }
  const auto cut = static_cast<float>(logit(classifier_->threshold(true)));
  for (int y = 0; y < height; ++y) {
    measure_cells({inference_->input().at(0, 2 * y), inference_->input().at(0, 2 * y + 1)}, offset_.row(y),
                  gain_.row(y), cut, width, ratio_.row(y), leeway_.row(y));
  }
  cv::erode(as_mat(leeway_), as_mat(least_leeway_), cv::Mat());
  cv::dilate(as_mat(leeway_), as_mat(most_leeway_), cv::Mat());
}

// Where a cell and its neighbours are well to one side of the threshold, full-size colour would add only
// specks. Folding the gain into the offset there lets later stages settle the cell without reading the frame.
void Context::fade_idle_gains() {
  fade_gains({offset_.row(0), gain_.row(0), ratio_.row(0), least_leeway_.row(0), most_leeway_.row(0)},
             offset_.count(), cells_.offset.row(0), cells_.gain.row(0));
}

void Context::load_row(const Pixels& rgb, int y, const Calibration* calibration) {
  Tensor& input = inference_->input();
  const int width = input.size().width;
  PixelBuffer corrected;
  if (calibration != nullptr) map_colours(calibration->correction, rgb, width, corrected.data());
  const Pixels seen = calibration != nullptr ? corrected.view() : rgb;
  SpanBuffer<float> scores;
  SpanBuffer<int16_t, kNetworkInputs> packed;
  classifier_->score_rgb(seen, width, scores.data());
  pack_inputs(seen, scores.data(), prior_score_, width, packed.data());
  std::copy_n(packed.begin(), width * kNetworkInputs, input.at(0, y));
}

std::vector<Point> Context::points_on_heads(Size frame) const {
  constexpr float kSure = 1.5F;  // as a logit
  constexpr size_t kFewest = 24;
  constexpr size_t kMost = 256;
  const auto [width, height] = cells_.offset.size();
  std::vector<int> sure;
  for (int i = 0; i < cells_.offset.count(); ++i) {
    if (cells_.offset[i] > kSure && cells_.head[i] > kSure + std::max(0.F, cells_.hand[i])) sure.push_back(i);
  }
  std::vector<Point> points;
  if (sure.size() < kFewest) return points;
  for (size_t i = 0; i < sure.size(); i += sure.size() / kMost + 1) {
    points.push_back({(2 * (sure[i] % width) + 1) * frame.width / (2 * width),
                      (2 * (sure[i] / width) + 1) * frame.height / (2 * height)});
  }
  return points;
}

}  // namespace skin
