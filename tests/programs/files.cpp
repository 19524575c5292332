#include "files.h"

#include <stdexcept>

#include "harness.h"
#include "pipeline.h"

namespace test {
namespace {

namespace fs = std::filesystem;

void run(Pipeline& pipeline) {
  if (const std::string error = pipeline.run(); !error.empty()) throw std::runtime_error(error);
}

void encode_png(const std::string& caps, Owned<GstBuffer> buffer, const fs::path& path) {
  Harness encoder("pngenc");
  encoder.push(caps, std::move(buffer));
  const Owned<GstBuffer> png = encoder.pull();
  std::string bytes(gst_buffer_get_size(png.get()), 0);
  gst_buffer_extract(png.get(), 0, bytes.data(), bytes.size());
  if (!g_file_set_contents(path.c_str(), bytes.data(), std::ssize(bytes), nullptr))
    throw std::runtime_error("cannot write " + path.string());
}

}  // namespace

void save_png(const Picture& picture, const fs::path& path) {
  encode_png(picture.caps(), picture.to_buffer(), path);
}

void save_depth(int width, int height, const std::function<int(int x, int y)>& depth, const fs::path& path) {
  std::vector<uint16_t> samples(width * height);
  for (int i = 0; i < width * height; ++i) samples[i] = GUINT16_TO_BE(depth(i % width, i / width));
  encode_png(video_caps("GRAY16_BE", width, height),
             Owned<GstBuffer>(gst_buffer_new_memdup(samples.data(), 2 * samples.size())), path);
}

void save_clip(int frames, const fs::path& path) {
  Pipeline pipeline(
      "filesrc location=" PORTRAIT_PATH " ! pngdec ! videoconvert ! imagefreeze num-buffers=" +
      std::to_string(frames) + " ! " + video_caps("I420", 512, 512) +
      " ! x264enc speed-preset=ultrafast pass=quant quantizer=12 ! mp4mux ! filesink location=" +
      in_quotes(path));
  run(pipeline);
}

Picture load(const fs::path& path, const std::string& format) {
  Pipeline pipeline("filesrc location=" + in_quotes(path) +
                    " ! decodebin ! videoconvert ! video/x-raw,format=" + format +
                    " ! identity eos-after=2 ! appsink name=out sync=false wait-on-eos=false");
  run(pipeline);
  return pipeline.pull_picture("out");
}

bool save_real_hand(const fs::path& path) {
  const char* data = g_getenv("SKINDETECT_DATA");
  if (data) save_png(load(fs::path(data) / "video/hand_720p.mp4"), path);
  return data != nullptr;
}

Rgb colour_at(const Picture& rgb, std::array<int, 2> point) {
  const auto [x, y] = point;
  return {rgb.at(0, x, y), rgb.at(1, x, y), rgb.at(2, x, y)};
}

bool is_tinted(const Picture& rgb, std::array<int, 2> point) {
  return colour_at(rgb, point)[1] < 0.7 * portrait()(point[0], point[1])[1];
}

}  // namespace test
