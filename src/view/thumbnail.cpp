#include "view/thumbnail.h"

#include <cmath>

#include "view/colour.h"
#include "view/reader.h"
#include "view/sample_kernels.h"

namespace skin {
namespace {

constexpr int kSideMultiple = 4;
constexpr int kTaps = 4;
constexpr int kWeightSum = 128;

Size thumbnail_size(Size frame, int pixels) {
  const double scale = std::min(1.0, std::sqrt(pixels / (1.0 * frame.width * frame.height)));
  const auto side = [scale](int length) {
    return std::clamp(kSideMultiple * static_cast<int>(std::lround(length * scale / kSideMultiple)),
                      kSideMultiple, kSpan);
  };
  return {side(frame.width), side(frame.height)};
}

}  // namespace

void Thumbnail::Taps::plan(int from_width, int to_width) {
  if (source_width == from_width && std::ssize(starts) == to_width + kSlack) return;
  starts.assign(to_width + kSlack, 0);
  weights.assign(to_width + kSlack, 0);
  source_width = from_width;
  const double scale = 1.0 * from_width / to_width;
  const double window = std::clamp(scale, 1.0, kTaps - 1.0);
  for (int x = 0; x < to_width; ++x) {
    const double left = std::clamp((x + 0.5) * scale - window / 2, 0.0, from_width - window);
    starts[x] = static_cast<int>(left);
    const auto weight_before = [&](int tap) {
      return std::lround(kWeightSum * std::clamp((starts[x] + tap - left) / window, 0.0, 1.0));
    };
    for (int tap = 0; tap < kTaps; ++tap)
      weights[x] |= (weight_before(tap + 1) - weight_before(tap)) << (8 * tap);
  }
}

void Thumbnail::shrink(const Frame& frame, int pixels, Workers& workers) {
  size_ = thumbnail_size(frame.size, pixels);
  for (int c = 0; c < 3; ++c) {
    taps_[c].plan(component_size(frame, c).width, size_.width);
    planes_[c].resize(row_start(size_.height));
  }
  workers.split(size_.height, [&](int begin, int end) { shrink_rows(frame, begin, end); });
}

// Two rows of the frame make each row here, so most of a large frame is never fetched from memory.
void Thumbnail::shrink_rows(const Frame& frame, int begin, int end) {
  const ColourMap rgb_of = to_rgb(frame.format.colorimetry);
  std::vector<uint8_t> blended(frame.size.width + kSlack + kTaps);
  SpanBuffer<uint8_t> upper;
  SpanBuffer<uint8_t> lower;
  SpanBuffer<uint8_t> weights;
  for (int y = begin; y < end; ++y) {
    MutablePixels out{};
    for (int c = 0; c < 3; ++c) {
      const Size source = component_size(frame, c);
      const auto centre_of = [&](int row) {
        return std::clamp((row + 0.5) * source.height / size_.height - 0.5, 0.0, source.height - 1.0);
      };
      const int top = static_cast<int>(centre_of(y));
      const int next_top = static_cast<int>(centre_of(y + 1));
      weights.fill(static_cast<uint8_t>(std::lrint(255 * (centre_of(y) - top))));
      for_each_span(0, source.width, [&](int x, int count) {
        prefetch(frame, c, x, next_top, count);
        prefetch(frame, c, x, next_top + 1, count);
        mix(read_samples(frame, c, x, top, count, upper.data()),
            read_samples(frame, c, x, std::min(top + 1, source.height - 1), count, lower.data()),
            weights.data(), 8, 0, divide_up(count, kSlack) * kSlack, &blended[x]);
      });
      out[c] = &planes_[c][row_start(y)];
      resample(blended.data(), taps_[c].starts.data(), taps_[c].weights.data(), size_.width, out[c]);
    }
    if (frame.format.colorimetry.yuv) map_colours(rgb_of, row(y), size_.width, out);
  }
}

Pixels Thumbnail::row(int y) const {
  return {&planes_[0][row_start(y)], &planes_[1][row_start(y)], &planes_[2][row_start(y)]};
}

}  // namespace skin
