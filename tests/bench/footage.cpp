#include "footage.h"

#include <algorithm>
#include <stdexcept>

#include "harness.h"
#include "pipeline.h"

namespace test {
namespace {

constexpr size_t kFrames = 16;
constexpr size_t kRingBytes = 256 << 20;
constexpr int kWarmUpFrames = 4;

}  // namespace

Footage::Footage(const std::string& clip) {
  if (clip.empty()) {
    for (size_t i = 0; i < kFrames; ++i) pictures_.emplace_back(video_caps("RGB", 512, 288), portrait(i));
    return;
  }
  Pipeline decoder("filesrc location=" + in_quotes(clip) +
                   " ! decodebin ! videoconvert ! video/x-raw,format=RGB" + " ! identity eos-after=" +
                   std::to_string(kFrames + 1) + " ! appsink name=out sync=false wait-on-eos=false");
  if (const std::string error = decoder.run(); !error.empty()) throw std::runtime_error(clip + ": " + error);
  while (const Owned<GstSample> sample = decoder.pull("out")) {
    pictures_.emplace_back(gst_sample_get_caps(sample.get()), gst_sample_get_buffer(sample.get()));
  }
  if (pictures_.empty()) throw std::runtime_error(clip + " has no frames");
}

void Footage::convert_to(const std::string& caps) {
  if (caps == caps_) return;
  caps_ = caps;
  converted_.clear();
  const Owned<GstCaps> any_rate(gst_caps_from_string(caps.c_str()));
  gst_structure_remove_field(gst_caps_get_structure(any_rate.get(), 0), "framerate");
  Harness converter("videoconvertscale add-borders=false", take_string(gst_caps_to_string(any_rate.get())));
  for (const Picture& picture : pictures_) {
    converter.push(picture.caps(), picture.to_buffer());
    converted_.push_back(converter.pull());
  }
}

void Footage::play(benchmark::State& state, const std::string& caps,
                   const std::function<void(std::span<uint8_t>)>& work) {
  convert_to(caps);
  const size_t size = gst_buffer_get_size(converted_.front().get());
  const size_t slots = kRingBytes / size;
  std::vector<uint8_t> ring(slots * size);
  size_t played = 0;

  const auto refill = [&] {
    for (size_t slot = 0; slot < slots; ++slot) {
      const size_t phase = (played + slot) % (2 * converted_.size());
      GstBuffer* frame = converted_[std::min(phase, 2 * converted_.size() - 1 - phase)].get();
      gst_buffer_extract(frame, 0, &ring[slot * size], size);
    }
  };
  const auto next = [&] { work(std::span(ring).subspan(played++ % slots * size, size)); };

  refill();
  for (int i = 0; i < kWarmUpFrames; ++i) next();
  for ([[maybe_unused]] const auto iteration : state) {
    if (played % slots == 0) {
      state.PauseTiming();
      refill();
      state.ResumeTiming();
    }
    next();
  }
}

}  // namespace test
