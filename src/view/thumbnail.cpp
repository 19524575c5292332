#include "view/thumbnail.h"

#include <cmath>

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
    starts[x] = static_cast<uint32_t>(left);
    const auto weight_before = [&](int tap) {
      return std::lround(kWeightSum * std::clamp((starts[x] + tap - left) / window, 0.0, 1.0));
    };
    for (int tap = 0; tap < kTaps; ++tap)
      weights[x] |= (weight_before(tap + 1) - weight_before(tap)) << (8 * tap);
  }
}

void Thumbnail::shrink(const Frame& frame, int pixels, Workers& workers) {
  size_ = thumbnail_size(frame.size, pixels);
  colorimetry_ = frame.format.colorimetry;
  for (int c = 0; c < 3; ++c) {
    taps_[c].plan(component_size(frame, c).width, size_.width);
    planes_[c].resize(row_start(size_.height));
  }
  workers.split(size_.height, [&](int begin, int end) { shrink_rows(frame, begin, end); });
}

void Thumbnail::shrink_rows(const Frame& frame, int begin, int end) {
  // One plane's row at a time, in the frame's own layout, and wider than the frame so that reads need no
  // tail.
  const int padded_width = frame.size.width + 4 * kSlack;
  std::vector<uint8_t> blended(size_t{4} * padded_width);
  std::vector<uint8_t> unpacked(padded_width);
  Frame line{frame.format, {padded_width, 1}};
  line.planes.fill(blended.data());
  for (int y = begin; y < end; ++y) {
    for (int c = 0; c < 3; ++c) {
      if (starts_plane(frame.format, c)) blend_rows(frame, c, y, blended.data());
      const uint8_t* samples = read_samples(line, c, 0, 0, taps_[c].source_width, unpacked.data());
      resample(samples, taps_[c].starts.data(), taps_[c].weights.data(),
               taps_[c].source_width < kTaps * size_.width, size_.width, &planes_[c][row_start(y)]);
    }
  }
}

// Two rows of the frame make each row here, so most of a large frame is never fetched from memory.
void Thumbnail::blend_rows(const Frame& frame, int component, int y, uint8_t* out) const {
  const int height = component_size(frame, component).height;
  const auto centre_of = [&](int row) {
    return std::clamp((row + 0.5) * height / size_.height - 0.5, 0.0, height - 1.0);
  };
  const int plane = frame.format.components[component].plane;
  const auto pair_at = [&](int row) {
    const int top = static_cast<int>(centre_of(row));
    return std::array<const uint8_t*, 2>{frame.row(plane, top),
                                         frame.row(plane, std::min(top + 1, height - 1))};
  };
  const auto weight = static_cast<uint8_t>(std::lrint(255 * (centre_of(y) - static_cast<int>(centre_of(y)))));
  blend(pair_at(y), pair_at(y + 1), weight, frame.format, row_bytes(frame, plane), out);
}

Pixels Thumbnail::row(int y) const {
  return {&planes_[0][row_start(y)], &planes_[1][row_start(y)], &planes_[2][row_start(y)]};
}

}  // namespace skin
