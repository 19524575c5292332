#include "footage.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <stdexcept>

#include "harness.h"
#include "pipeline.h"

namespace test {
namespace {

constexpr size_t kFrames = 16;
constexpr size_t kReelBytes = 96 << 20;
constexpr int kWarmUpFrames = 4;

size_t back_and_forth(size_t step, size_t count) {
  const size_t phase = step % (2 * count);
  return std::min(phase, 2 * count - 1 - phase);
}

// A video's frames, repeated until they outgrow the caches.
class Reel {
 public:
  explicit Reel(const Video& video) : video_(video) {
    const Owned<GstCaps> any_rate(gst_caps_from_string(video.caps().c_str()));
    gst_structure_remove_field(gst_caps_get_structure(any_rate.get(), 0), "framerate");
    Harness converter("videoconvertscale add-borders=false dither=none",
                      take_string(gst_caps_to_string(any_rate.get())));
    for (const Picture& picture : video.footage->pictures) {
      converter.push(picture.caps(), picture.to_buffer());
      frames_.push_back(converter.pull());
    }
    frame_bytes_ = gst_buffer_get_size(frames_.front().get());
    bytes_.resize(frame_bytes_ * std::max(frames_.size(), kReelBytes / frame_bytes_));
    for (size_t slot = 0; slot < slots(); ++slot) restore(slot);
  }

  [[nodiscard]] const Video& video() const { return video_; }
  [[nodiscard]] size_t slots() const { return bytes_.size() / frame_bytes_; }
  std::span<uint8_t> at(size_t slot) { return {&bytes_[slot * frame_bytes_], frame_bytes_}; }
  void restore(size_t slot) {
    gst_buffer_extract(frames_[back_and_forth(slot, frames_.size())].get(), 0, at(slot).data(), frame_bytes_);
  }

 private:
  Video video_;
  std::vector<Owned<GstBuffer>> frames_;
  size_t frame_bytes_ = 0;
  std::vector<uint8_t> bytes_;
};

Footage film(const std::string& name, int width, const std::function<Scene(int frame)>& scene_at) {
  Footage footage{name, {}};
  for (size_t i = 0; i < kFrames; ++i)
    footage.pictures.emplace_back(video_caps("RGB", width, width * 9 / 16), scene_at(i));
  return footage;
}

}  // namespace

Footage read_clip(const std::string& path) {
  Pipeline decoder("filesrc location=" + in_quotes(path) +
                   " ! decodebin ! videoconvert ! video/x-raw,format=RGB" + " ! identity eos-after=" +
                   std::to_string(kFrames + 1) + " ! appsink name=out sync=false wait-on-eos=false");
  if (const std::string error = decoder.run(); !error.empty()) throw std::runtime_error(path + ": " + error);
  Footage footage{std::filesystem::path(path).stem(), {}};
  while (const Owned<GstSample> sample = decoder.pull("out")) {
    footage.pictures.emplace_back(gst_sample_get_caps(sample.get()), gst_sample_get_buffer(sample.get()));
  }
  if (footage.pictures.empty()) throw std::runtime_error(path + " has no frames");
  return footage;
}

std::vector<Footage> stock_scenes() {
  return {film("drift", 512, [](int frame) { return portrait(frame / 2); }),
          film("pan", 512, [](int frame) { return portrait(12 * frame); }),
          film("skin", 64, [](int frame) { return portrait(188 + frame / 2, 104); })};
}

std::string Video::name() const {
  return footage->name + " " + format + " " + std::to_string(width) + "x" + std::to_string(height);
}

bool Video::is_yuv() const {
  return GST_VIDEO_FORMAT_INFO_IS_YUV(
      gst_video_format_get_info(gst_video_format_from_string(format.c_str())));
}

void play(const Video& video, Access access, benchmark::State& state,
          const std::function<void(std::span<uint8_t>)>& work) {
  static std::optional<Reel> reel;
  if (!reel || reel->video() != video) reel.emplace(video);

  size_t played = 0;
  const auto time_next = [&] {
    const size_t slot = back_and_forth(played++, reel->slots());
    const auto start = std::chrono::steady_clock::now();
    work(reel->at(slot));
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    if (access == Access::kOverwrites) reel->restore(slot);
    return taken.count();
  };
  for (int i = 0; i < kWarmUpFrames; ++i) time_next();
  std::vector<double> times;
  for ([[maybe_unused]] const auto iteration : state) state.SetIterationTime(times.emplace_back(time_next()));

  std::ranges::sort(times);
  if (times.size() >= 100)
    state.counters["slowest"] = times[times.size() * 99 / 100] / times[times.size() / 2];
}

}  // namespace test
