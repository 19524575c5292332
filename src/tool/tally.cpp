#include "tool/tally.h"

#include <numeric>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "model/bins.h"

namespace skin::tool {

Tally::Tally(const Model& shape) {
  for (int level = 0; level < 256; ++level) {
    blue_[level] = bin_of(level, 256, shape.bins);
    green_[level] = blue_[level] * shape.bins;
    red_[level] = green_[level] * shape.bins;
    hue_[level] = bin_of(level % kHues, kHues, shape.hue_bins) * shape.saturation_bins;
    saturation_[level] = bin_of(level, kSaturations, shape.saturation_bins);
  }
  for (Histograms& side : sides_) {
    side.rgb.resize(rgb_size(shape));
    side.hue_saturation.resize(hue_saturation_size(shape));
  }
}

void Tally::count(const Sample& sample) {
  for (int y = 0; y < sample.photo.rows; ++y) {
    const uint8_t* labels = sample.labels.ptr(y);
    for (int start = 0, end = 0; start < sample.photo.cols; start = end) {
      const uint8_t label = labels[start];
      while (end < sample.photo.cols && labels[end] == label) ++end;
      if (label != kSkin && label != kNotSkin) continue;
      cv::cvtColor(sample.photo.row(y).colRange(start, end), hsv_, cv::COLOR_BGR2HSV);
      count_run(sample.photo.ptr<cv::Vec3b>(y) + start, hsv_.ptr<cv::Vec3b>(), end - start,
                label == kSkin ? kSkinSide : kOtherSide);
    }
  }
}

void Tally::count_run(const cv::Vec3b* bgr, const cv::Vec3b* hsv, int length, Side side) {
  Histograms& counts = sides_[side];
  uint32_t* rgb = counts.rgb.data();
  uint32_t* hue_saturation = counts.hue_saturation.data();
  for (int x = 0; x < length; ++x) {
    const uint32_t bin = blue_[bgr[x][0]] + green_[bgr[x][1]] + red_[bgr[x][2]];
    if (rgb[bin]++ == 0) counts.used.push_back(bin);
    ++hue_saturation[hue_[hsv[x][0]] + saturation_[hsv[x][1]]];
  }
}

uint64_t Tally::pixels(Side side) const {
  const std::vector<uint32_t>& counts = sides_[side].hue_saturation;
  return std::accumulate(counts.begin(), counts.end(), uint64_t{0});
}

void Tally::move_to(Model& model, Side side, uint64_t weight) {
  Histograms& counts = sides_[side];
  std::vector<uint64_t>& rgb = side_of(model.rgb, side);
  for (const uint32_t bin : counts.used) rgb[bin] += weight * std::exchange(counts.rgb[bin], 0);
  counts.used.clear();

  std::vector<uint64_t>& hue_saturation = side_of(model.hue_saturation, side);
  for (size_t bin = 0; bin < hue_saturation.size(); ++bin) {
    hue_saturation[bin] += weight * std::exchange(counts.hue_saturation[bin], 0);
  }
}

}  // namespace skin::tool
