#include <gst/check/gstharness.h>
#include <hwy/targets.h>

#include <opencv2/imgproc.hpp>

#include "harness.h"
#include "rows.h"

namespace test {
namespace {

using HarnessHandle = std::unique_ptr<GstHarness, decltype(&gst_harness_teardown)>;
using BeforeFrame = std::function<void(GstElement*, int frame)>;

constexpr int kMatrixFrames = 24;
constexpr int kFeatureFrames = 200;
const std::vector<std::string> kOutputs = {"mask",   "probability", "overlay",
                                           "cutout", "alpha",       "passthrough post-messages=true"};

GstBuffer* wrap(std::span<uint8_t> frame) {
  return gst_buffer_new_wrapped_full(GstMemoryFlags{}, frame.data(), frame.size(), 0, frame.size(), nullptr,
                                     nullptr);
}

// Driven from this thread, so that no hand-over between threads is timed.
Timing ours(const Video& video, const std::string& properties, const BeforeFrame& before_frame = {}) {
  const bool to_grey = properties.find("output=") == std::string::npos || properties.ends_with("=mask") ||
                       properties.ends_with("=probability");
  return [=](benchmark::State& state) {
    Harness harness("skinsegment " + properties, to_grey ? kGrey : "ANY");
    gst_element_set_bus(harness.element(), nullptr);
    gst_harness_set_drop_buffers(harness.get(), TRUE);
    const std::string caps = video.caps();
    int frames = 0;
    play(video, Access::kReads, state, [&](std::span<uint8_t> frame) {
      if (before_frame) before_frame(harness.element(), frames++);
      if (harness.push(caps, Owned<GstBuffer>(wrap(frame))) != GST_FLOW_OK)
        throw std::runtime_error(properties + " failed");
    });
  };
}

Timing stock(const Video& video) {
  return [=](benchmark::State& state) {
    const HarnessHandle harness(gst_harness_new_parse("videoconvert ! stockskindetect"),
                                gst_harness_teardown);
    gst_harness_set_drop_buffers(harness.get(), TRUE);
    gst_harness_set_src_caps_str(harness.get(), video.caps().c_str());
    play(video, video.format == "RGB" ? Access::kOverwrites : Access::kReads, state,
         [&](std::span<uint8_t> frame) {
           if (gst_harness_push(harness.get(), wrap(frame)) != GST_FLOW_OK)
             throw std::runtime_error("stock failed");
         });
  };
}

Timing plain_copy(const Video& video) {
  return [=](benchmark::State& state) {
    std::vector<uint8_t> copy;
    play(video, Access::kReads, state, [&](std::span<uint8_t> frame) {
      copy.assign(frame.begin(), frame.end());
      benchmark::DoNotOptimize(copy.data());
    });
  };
}

Timing opencv_back_projection(const Video& video) {
  return [=](benchmark::State& state) {
    cv::Mat histogram(30, 32, CV_32F);
    cv::randu(histogram, 0, 255);
    cv::Mat hsv;
    cv::Mat score;
    cv::Mat mask;
    play(video, Access::kReads, state, [&](std::span<uint8_t> frame) {
      cv::cvtColor(cv::Mat(video.height, video.width, CV_8UC3, frame.data()), hsv, cv::COLOR_RGB2HSV);
      cv::calcBackProject(std::vector{hsv}, {0, 1}, histogram, score, {0, 180, 0, 256}, 1);
      cv::threshold(score, mask, 127, 255, cv::THRESH_BINARY);
    });
  };
}

// The footage's brighter parts are the mask, before a slope of depth. The time includes the hand-over to the
// element's own thread and back.
Timing hand_extraction(const Video& video) {
  return [=](benchmark::State& state) {
    const Owned<GstElement> element = launch("handextract");
    const HarnessHandle masks(gst_harness_new_with_element(element.get(), "mask", "src"),
                              gst_harness_teardown);
    const HarnessHandle depths(gst_harness_new_with_element(element.get(), "depth", nullptr),
                               gst_harness_teardown);
    const Video grey{video.footage, "GRAY8", video.width, video.height};
    gst_harness_set_live(masks.get(), FALSE);
    gst_harness_set_live(depths.get(), FALSE);
    gst_harness_set_src_caps_str(masks.get(), grey.caps().c_str());
    gst_harness_set_src_caps_str(depths.get(), video_caps("GRAY16_LE", video.width, video.height).c_str());
    std::vector<uint16_t> depth(video.width * video.height);
    for (int i = 0; i < std::ssize(depth); ++i) depth[i] = 500 + i % video.width * 1000 / video.width;
    play(grey, Access::kReads, state, [&](std::span<uint8_t> frame) {
      gst_harness_push(depths.get(), wrap({reinterpret_cast<uint8_t*>(depth.data()), 2 * depth.size()}));
      gst_harness_push(masks.get(), wrap(frame));
      if (!Owned<GstBuffer>(gst_harness_pull(masks.get()))) throw std::runtime_error("handextract failed");
    });
  };
}

Timing without_wide_vectors(const Timing& timing) {
  return [=](benchmark::State& state) {
    hwy::DisableTargets(HWY_AVX2 - 1);  // the better a target, the lower its bit
    timing(state);
    hwy::DisableTargets(0);
  };
}

double default_target(const Video& video) {
  if (video.height >= 720) return video.is_yuv() ? 3 : 1.5;
  return video.is_yuv() && video.height >= 480 ? 1 : 0;
}

class VideoRows {
 public:
  VideoRows(const Video& video, Table& table) : video_(video), table_(table) {
    table.add({name("stock"), kMatrixFrames}, stock(video));
  }

  void add_each_output(const std::string& properties, double target) {
    for (const std::string& output : kOutputs) {
      const std::string all = std::string(properties).append("output=").append(output);
      table_.add({name(all), kMatrixFrames, name("stock"), target}, ours(video_, all));
    }
  }

  void add_defaults() {
    add_each_output("", default_target(video_));
    add_each_output("regions=hands ", video_.height >= 720 ? default_target(video_) : 0);
  }

  void add_methods() {
    for (const std::string method : {"bayes", "backproject", "naive-bayes", "hsv", "rgb"})
      add_each_output("context=false method=" + method + " ", video_.is_yuv() ? 6 : 0);
  }

  void add_features() {
    add("plain copy", plain_copy(video_));
    if (video_.format == "RGB") add("OpenCV back-projection", opencv_back_projection(video_));
    add("default", ours(video_, ""), "stock", default_target(video_));
    for (const char* properties :
         {"smoothing=0", "context=false", "context=false smoothing=0 postprocess=false", "superpixels=slic",
          "context=false superpixels=slic", "regions=skin", "regions=hands", "adapt=true"}) {
      add(properties, ours(video_, properties));
    }
    add("handextract", hand_extraction(video_));
  }

  // Each beside the same thing left alone.
  void add_variations() {
    add("AVX2 at most", without_wide_vectors(ours(video_, "")), "default", 1 / 1.6);
    add("n-threads=2", ours(video_, "n-threads=2"), "default", video_.height > 1080 ? 1.6 : 0);
    for (const std::string property : {"threshold", "prior"}) {
      const auto change = [=](GstElement* element, int frame) {
        g_object_set(element, property.c_str(), 0.4 + 0.01 * (frame % 10), nullptr);
      };
      add("a new " + property + " each frame", ours(video_, "", change), "default", 1 / 1.5);
      add("context=false, a new " + property + " each frame", ours(video_, "context=false", change),
          "context=false", 1 / 1.5);
    }
  }

 private:
  [[nodiscard]] std::string name(const std::string& what) const { return video_.name() + ": " + what; }

  void add(const std::string& what, const Timing& timing, const std::string& peer = "stock",
           double target = 0) {
    table_.add({name(what), kFeatureFrames, name(peer), target}, timing);
  }

  Video video_;
  Table& table_;
};

}  // namespace

void add_frame_rows(const std::vector<Footage>& footage, Table& table) {
  for (const Footage& scene : footage) {
    for (const auto& [width, height] :
         {std::pair{320, 240}, {640, 480}, {1280, 720}, {1920, 1080}, {3840, 2160}}) {
      for (const std::string format : kFormats) {
        const bool usual = format == "NV12" || format == "RGB";
        if (!usual && &scene != &footage.front()) continue;
        VideoRows rows({&scene, format, width, height}, table);
        rows.add_defaults();
        rows.add_methods();
        if (usual) rows.add_features();
        if (format == "NV12") rows.add_variations();
      }
    }
  }
  VideoRows({&footage.front(), "NV12", 6080, 3420}, table).add_defaults();  // ten times 1080p
}

}  // namespace test
