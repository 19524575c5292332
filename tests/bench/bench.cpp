// skindetect-bench [CLIP] [--benchmark_filter=REGEX]: time a frame on one core, beside the stock element.
#include <benchmark/benchmark.h>
#include <gst/check/gstharness.h>
#include <sched.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <opencv2/imgproc.hpp>

#include "footage.h"
#include "pipeline.h"

namespace test {
namespace {

struct Video {
  std::string format;
  int width;
  int height;

  [[nodiscard]] std::string caps() const { return video_caps(format, width, height); }
  [[nodiscard]] std::string name() const {
    return format + " " + std::to_string(width) + "x" + std::to_string(height);
  }
};

using Timing = std::function<void(benchmark::State&, Footage&, const Video&)>;

// A pipeline driven from this thread, so that no hand-over between threads is timed.
Timing chain(const std::string& description) {
  return [=](benchmark::State& state, Footage& footage, const Video& video) {
    const std::unique_ptr<GstHarness, decltype(&gst_harness_teardown)> harness(
        gst_harness_new_parse(description.c_str()), gst_harness_teardown);
    gst_harness_set_drop_buffers(harness.get(), TRUE);
    gst_harness_set_src_caps_str(harness.get(), video.caps().c_str());
    footage.play(state, video.caps(), [&](std::span<uint8_t> frame) {
      GstBuffer* buffer = gst_buffer_new_wrapped_full(GstMemoryFlags{}, frame.data(), frame.size(), 0,
                                                      frame.size(), nullptr, nullptr);
      if (gst_harness_push(harness.get(), buffer) != GST_FLOW_OK)
        throw std::runtime_error(description + " failed");
    });
  };
}

Timing to_grey(const std::string& properties) {
  return chain("skinsegment " + properties + " ! capsfilter caps=video/x-raw,format=GRAY8");
}

void plain_copy(benchmark::State& state, Footage& footage, const Video& video) {
  std::vector<uint8_t> copy;
  footage.play(state, video.caps(), [&](std::span<uint8_t> frame) {
    copy.assign(frame.begin(), frame.end());
    benchmark::DoNotOptimize(copy.data());
  });
}

void opencv_back_projection(benchmark::State& state, Footage& footage, const Video& video) {
  cv::Mat histogram(30, 32, CV_32F);
  cv::randu(histogram, 0, 255);
  cv::Mat hsv;
  cv::Mat score;
  cv::Mat mask;
  const int channels[] = {0, 1};
  const float hues[] = {0, 180};
  const float saturations[] = {0, 256};
  const float* ranges[] = {hues, saturations};
  footage.play(state, video.caps(), [&](std::span<uint8_t> frame) {
    cv::cvtColor(cv::Mat(video.height, video.width, CV_8UC3, frame.data()), hsv, cv::COLOR_RGB2HSV);
    cv::calcBackProject(&hsv, 1, channels, histogram, score, ranges);
    cv::threshold(score, mask, 127, 255, cv::THRESH_BINARY);
  });
}

// The stock element is first for each video, as the reporter needs its time for the rest.
void register_all(Footage& footage) {
  const std::vector<Video> videos = {{"NV12", 1920, 1080}, {"I420", 1920, 1080}, {"RGB", 1920, 1080},
                                     {"NV12", 640, 480},   {"NV12", 1280, 720},  {"NV12", 3840, 2160}};
  for (const Video& video : videos) {
    const auto add = [&](const std::string& name, const Timing& timing) {
      benchmark::RegisterBenchmark((video.name() + ": " + name).c_str(), timing, std::ref(footage), video)
          ->Unit(benchmark::kMillisecond)
          ->UseRealTime();
    };
    add("stock", chain("videoconvert ! stockskindetect"));
    if (video.format == "RGB") add("OpenCV back-projection", opencv_back_projection);
    add("plain copy", plain_copy);
    add("default", to_grey(""));
    for (const char* properties :
         {"context=false", "context=false smoothing=0", "context=false smoothing=0 postprocess=false",
          "context=false superpixels=slic", "superpixels=slic", "adapt=true", "output=probability"}) {
      add(properties, to_grey(properties));
    }
    for (const std::string properties :
         {"output=overlay", "output=cutout", "output=alpha", "regions=hands output=passthrough"}) {
      add(properties, chain("skinsegment " + properties));
    }
  }
}

class RatioReporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&GetErrorStream(), context);
    std::printf("%10s %9s\n", "ms a frame", "x stock");
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Aggregate && run.aggregate_name != "median") continue;
      const std::string& name = run.run_name.function_name;
      const std::string video = name.substr(0, name.find(':'));
      const double time = run.GetAdjustedRealTime();
      if (name.ends_with(": stock")) stock_times_[video] = time;
      const double ratio = stock_times_.contains(video) ? stock_times_[video] / time : NAN;
      std::printf("%10.3f %9.1f  %s %s\n", time, ratio, name.c_str(), run.aggregate_name.c_str());
    }
    std::fflush(stdout);
  }

 private:
  std::map<std::string, double> stock_times_;
};

void keep_to_one_core() {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(sched_getcpu(), &cores);
  sched_setaffinity(0, sizeof cores, &cores);
  cv::setNumThreads(1);
}

}  // namespace
}  // namespace test

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  test::init_gstreamer();
  test::register_stock_element();
  test::Footage footage(argc > 1 ? argv[1] : "");
  test::keep_to_one_core();
  test::register_all(footage);
  test::RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
