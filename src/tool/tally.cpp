#include "tool/tally.h"

#include <algorithm>
#include <utility>

#include "model/bins.h"
#include "score/score_kernels.h"
#include "view/reader.h"

namespace skin::tool {
namespace {

// The hue-saturation histogram has few bins, so this many rows of a picture fill it well.
constexpr int kSampledRows = 100;

}  // namespace

Tally::Tally(const Model& shape, bool exact) : exact_(exact) {
  for (int level = 0; level < 256; ++level) {
    blue_[level] = bin_of(level, 256, shape.bins);
    green_[level] = blue_[level] * shape.bins;
    red_[level] = green_[level] * shape.bins;
  }
  for (int index = 0; index < kHues * kSaturations; ++index) {
    hue_saturation_bins_.push_back(hue_saturation_bin(shape, index));
  }
  for (Histograms& side : sides_) {
    side.rgb.resize(rgb_size(shape));
    side.hue_saturation.resize(hue_saturation_size(shape));
  }
}

void Tally::count(const Sample& sample) {
  const Frame frame = frame_of(sample.photo, kBgr);
  const int row_step = exact_ ? 1 : std::max(1, frame.size.height / kSampledRows);
  PixelBuffer scratch;
  for (int y = 0; y < frame.size.height; ++y) {
    const uint8_t* labels = sample.labels.ptr(y);
    for (int start = 0, end = 0; start < frame.size.width; start = end) {
      const uint8_t label = labels[start];
      end = std::find_if(labels + start, labels + frame.size.width,
                         [=](uint8_t next) { return next != label; }) -
            labels;
      if (label != kSkin && label != kNotSkin) continue;
      Histograms& counts = sides_[label == kSkin ? kSkinSide : kOtherSide];
      for_each_span(start, end, [&](int x, int length) {
        const Pixels rgb = read_pixels(frame, x, y, length, scratch);
        count_rgb(rgb, length, counts);
        if (y % row_step == 0 || counts.sampled == 0) count_hue_saturation(rgb, length, counts);
      });
    }
  }
}

// Finding bins and counting in them are separate loops, so that counting need not wait.
void Tally::count_rgb(const Pixels& rgb, int length, Histograms& counts) const {
  SpanBuffer<uint32_t> bins;
  for (int i = 0; i < length; ++i) bins[i] = red_[rgb[0][i]] + green_[rgb[1][i]] + blue_[rgb[2][i]];
  for (int i = 0; i < length; ++i) {
    if (counts.rgb[bins[i]]++ == 0) counts.used.push_back(bins[i]);
  }
  counts.pixels += length;
}

void Tally::count_hue_saturation(const Pixels& rgb, int length, Histograms& counts) const {
  SpanBuffer<uint32_t> entries;
  locate_hue_saturation(source_of(rgb), length, entries.data());
  for (int i = 0; i < length; ++i) ++counts.hue_saturation[hue_saturation_bins_[entries[i]]];
  counts.sampled += length;
}

void Tally::move_to(Model& model, Side side, uint64_t weight) {
  Histograms& counts = sides_[side];
  std::vector<uint64_t>& rgb = side_of(model.rgb, side);
  for (const uint32_t bin : counts.used) rgb[bin] += weight * std::exchange(counts.rgb[bin], 0);
  counts.used.clear();

  const uint64_t sample_weight = weight * std::exchange(counts.pixels, 0) / std::exchange(counts.sampled, 0);
  std::vector<uint64_t>& hue_saturation = side_of(model.hue_saturation, side);
  for (size_t bin = 0; bin < hue_saturation.size(); ++bin) {
    hue_saturation[bin] += sample_weight * std::exchange(counts.hue_saturation[bin], 0);
  }
}

}  // namespace skin::tool
