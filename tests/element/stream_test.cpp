// Buffers, caps and properties over time.
#include <gmock/gmock.h>
#include <gst/controller/controller.h>
#include <gtest/gtest.h>

#include <opencv2/core.hpp>
#include <random>

#include "harness.h"
#include "model/model_file.h"
#include "pipeline.h"

namespace test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<std::string> kOutputs = {"mask",   "probability", "overlay",
                                           "cutout", "alpha",       "passthrough"};

Picture small_face(const std::string& format = "NV12") {
  return {video_caps(format, 131, 77), face()};
}

TEST(Buffers, TheOtherBranchOfATeeIsUntouched) {
  const std::string source = "videotestsrc num-buffers=1 ! video/x-raw,format=RGBA,width=64,height=48 ! ";
  const std::string sink = "queue ! appsink sync=false wait-on-eos=false name=";
  Pipeline alone(source + sink + "out");
  ASSERT_EQ(alone.run(), "");
  const Picture original = alone.pull_picture("out");
  for (const std::string& output : kOutputs) {
    std::string branches = "tee name=t ! skindetect threshold=0 output=" + output;
    branches.append(" ! ").append(sink).append("ours t. ! ").append(sink).append("other");
    Pipeline pipeline(source + branches);
    ASSERT_EQ(pipeline.run(), "");
    EXPECT_EQ(pipeline.pull_picture("other"), original) << output;
  }
}

TEST(Buffers, KeepTimestampsFlagsAndMetas) {
  const Picture input = small_face();
  const Owned<GstCaps> clock(gst_caps_new_empty_simple("timestamp/x-test"));
  for (const std::string& output : kOutputs) {
    SCOPED_TRACE(output);
    Owned<GstBuffer> buffer = input.to_buffer(6);
    std::tie(buffer->pts, buffer->dts, buffer->duration, buffer->offset) = std::tuple(11, 7, 13, 17);
    GST_BUFFER_FLAG_SET(buffer.get(), GST_BUFFER_FLAG_MARKER);
    gst_buffer_add_video_region_of_interest_meta(buffer.get(), "face", 1, 2, 30, 40);
    gst_buffer_add_reference_timestamp_meta(buffer.get(), clock.get(), 19, GST_CLOCK_TIME_NONE);
    Harness harness("skindetect output=" + output);
    ASSERT_EQ(harness.push(input.caps(), std::move(buffer)), GST_FLOW_OK);

    const Owned<GstBuffer> out = harness.pull();
    EXPECT_THAT((std::array{out->pts, out->dts, out->duration, out->offset}), ElementsAre(11, 7, 13, 17));
    EXPECT_TRUE(GST_BUFFER_FLAG_IS_SET(out.get(), GST_BUFFER_FLAG_MARKER));
    EXPECT_NE(gst_buffer_get_reference_timestamp_meta(out.get(), clock.get()), nullptr);
    const auto* region = gst_buffer_get_video_region_of_interest_meta(out.get());
    ASSERT_NE(region, nullptr);
    EXPECT_THAT((std::array{region->x, region->y, region->w, region->h}), ElementsAre(1, 2, 30, 40));
  }
}

Owned<GstBuffer> with_crop(Owned<GstBuffer> buffer, int x, int width, int height) {
  GstVideoCropMeta* crop = gst_buffer_add_video_crop_meta(buffer.get());
  std::tie(crop->x, crop->y, crop->width, crop->height) = std::tuple(x, 0, width, height);
  return buffer;
}

TEST(Buffers, KeepACropMetaOnlyIfItWasNotApplied) {
  const Picture input = small_face();
  Harness harness(kByColor);
  ASSERT_EQ(harness.push(input.caps(), with_crop(input.to_buffer(6), 2, 20, 10)), GST_FLOW_OK);
  EXPECT_NE(gst_buffer_get_video_crop_meta(harness.pull().get()), nullptr);
  ASSERT_EQ(harness.push(video_caps("NV12", 20, 10), with_crop(input.to_buffer(6), 2, 20, 10)), GST_FLOW_OK);
  EXPECT_EQ(gst_buffer_get_video_crop_meta(harness.pull().get()), nullptr);
}

TEST(Buffers, ComeFromAPool) {
  const Picture input = small_face();
  Harness harness(kByColor + " output=passthrough");
  harness.process(input);
  for (const char* output : {"overlay", "alpha", "mask"}) {
    harness.set("output", output);
    ASSERT_EQ(harness.push(input.caps(), input.to_buffer()), GST_FLOW_OK);
    EXPECT_NE(harness.pull()->pool, nullptr) << output;
  }
}

TEST(Buffers, AShortOneIsAnError) {
  const Picture input = small_face("RGB");
  for (const int padding : {0, 6}) {
    for (const char* output : {"mask", "passthrough"}) {
      Owned<GstBuffer> buffer = input.to_buffer(padding);
      gst_buffer_set_size(buffer.get(), static_cast<gssize>(gst_buffer_get_size(buffer.get())) - 40);
      Harness harness(kByColor + " output=" + output);
      EXPECT_EQ(harness.push(input.caps(), std::move(buffer)), GST_FLOW_ERROR);
      EXPECT_THAT(harness.posted(GST_MESSAGE_ERROR), ElementsAre(HasSubstr("too short")));
    }
  }
}

TEST(Buffers, ACropOutsideTheBufferIsAnError) {
  Harness harness(kByColor);
  EXPECT_EQ(harness.push(video_caps("NV12", 20, 10), with_crop(small_face().to_buffer(6), 120, 20, 10)),
            GST_FLOW_ERROR);
  EXPECT_THAT(harness.posted(GST_MESSAGE_ERROR), ElementsAre(HasSubstr("crop")));
}

TEST(Caps, ChangeWhilePlaying) {
  Harness harness("skindetect smoothing=0 output=overlay");
  for (const std::string& caps :
       {video_caps("NV12", 131, 77), video_caps("NV12", 131, 77, ",colorimetry=1:3:5:1"),
        video_caps("BGRx", 320, 200), video_caps("YUY2", 33, 300), video_caps("NV12", 131, 77)}) {
    const Picture input(caps, face());
    EXPECT_EQ(harness.process(input), Harness("skindetect smoothing=0 output=overlay").process(input));
  }
}

TEST(Caps, AFixedRuleSetWhilePlayingKeepsToTheStreamsFormat) {
  Pipeline pipeline(
      "videotestsrc num-buffers=30 ! video/x-raw,width=32,height=24 ! tee name=both ! queue "
      "max-size-buffers=1"
      " ! skindetect name=skin ! appsink name=out sync=false max-buffers=1 both. ! queue ! "
      "video/x-raw,format=I420 ! fakesink");
  pipeline.play();
  ASSERT_NE(pipeline.pull("out"), nullptr);
  gst_util_set_object_arg(G_OBJECT(pipeline.element("skin").get()), "method", "hsv");
  gst_util_set_object_arg(G_OBJECT(pipeline.element("skin").get()), "output", "passthrough");
  int frames = 1;
  while (pipeline.pull("out")) ++frames;
  EXPECT_EQ(frames, 30);
}

TEST(Caps, HdrIsRefused) {
  for (const std::string colorimetry : {"bt2100-pq", "bt2100-hlg"}) {
    Pipeline pipeline("videotestsrc num-buffers=1 ! video/x-raw,format=P010_10LE,colorimetry=" + colorimetry +
                      " ! skindetect ! fakesink");
    EXPECT_THAT(pipeline.run(), HasSubstr("HDR"));
  }
}

TEST(Caps, DownstreamChoosesUpstreamsFormat) {
  for (const std::string tail :
       {"output=alpha ! video/x-raw,format=ABGR", "output=overlay ! video/x-raw,format=UYVY",
        "output=probability ! video/x-raw,format=GRAY8,width=50"}) {
    EXPECT_EQ(Pipeline("videotestsrc num-buffers=1 ! skindetect " + tail + " ! fakesink").run(), "") << tail;
  }
}

TEST(Caps, GreyFeedsAlphacombine) {
  const std::string limited = "colorimetry=bt601";
  Pipeline pipeline("filesrc location=" + in_quotes(PORTRAIT_PATH) +
                    " ! pngdec ! videoconvert ! video/x-raw,format=I420," + limited +
                    " ! tee name=t ! queue ! alphacombine name=both" +
                    " ! appsink name=out sync=false wait-on-eos=false t. ! queue ! skindetect ! " + kGrey +
                    "," + limited + " ! both.alpha");
  ASSERT_EQ(pipeline.run(), "");
  const Picture combined = pipeline.pull_picture("out");
  EXPECT_EQ(combined.at(3, 205, 125), 255);
  EXPECT_EQ(combined.at(3, 500, 500), 0);
}

TEST(Properties, EachChangesTheNextFrame) {
  const Picture input(video_caps("NV12", 200, 160), portrait(130, 40));
  const std::vector<std::pair<const char*, std::string>> changes = {
      {"output", "overlay"},     {"overlay-color", "0xff00ff00"},
      {"context", "false"},      {"postprocess", "false"},
      {"threshold", "0.8"},      {"prior", "0.7"},
      {"superpixels", "slic"},   {"superpixel-size", "21"},
      {"compactness", "40"},     {"iterations", "1"},
      {"show-superpixels", "1"}, {"superpixels", "slico"},
      {"superpixels", "none"},   {"method", "naive-bayes"},
      {"method", "backproject"}, {"method", "hsv"},
      {"method", "rgb"},         {"output", "alpha"},
      {"output", "passthrough"}, {"output", "cutout"}};
  std::string description = "skindetect smoothing=0";
  Harness harness(description);
  Picture before = harness.process(input);
  for (const auto& [property, value] : changes) {
    description.append(" ").append(property).append("=").append(value);
    harness.set(property, value);
    const Picture after = harness.process(input);
    EXPECT_NE(after, before) << description;
    EXPECT_EQ(after, Harness(description).process(input)) << description;
    before = after;
  }
}

TEST(Properties, ThreadsDoNotChangeTheResult) {
  Harness one("skindetect n-threads=1");
  Harness many("skindetect");
  int left = 0;
  for (const char* threads : {"3", "0", "1000000", "2"}) {
    const Picture input(video_caps("I420", 333, 301), portrait(left += 3));
    many.set("n-threads", threads);
    EXPECT_EQ(many.process(input), one.process(input)) << threads;
  }
}

TEST(Properties, EachPresetUndoesTheOneBefore) {
  const Picture input(video_caps("RGB", 200, 160), portrait(130, 40));
  for (const std::string name : {"skindetect", "skinsegment"}) {
    Harness harness(name);
    for (const auto& [preset, properties] : {std::pair("webcam-hands", " regions=hands adapt=true"),
                                             {"stock", " method=hsv"},
                                             {"fastest", " context=false smoothing=0 postprocess=false"}}) {
      ASSERT_TRUE(gst_preset_load_preset(GST_PRESET(harness.element()), preset));
      EXPECT_EQ(harness.process(input), Harness(name + properties).process(input)) << preset;
    }
  }
}

TEST(Qos, LateFramesAreDroppedAndTheRestGoOn) {
  const Picture input = small_face();
  Harness harness(kByColor);
  const Picture mask = harness.process(input);
  gst_harness_push_upstream_event(harness.get(),
                                  gst_event_new_qos(GST_QOS_TYPE_UNDERFLOW, 2, 50 * GST_MSECOND, 0));
  EXPECT_EQ(harness.push(input.caps(), input.to_buffer()), GST_FLOW_OK);
  EXPECT_EQ(gst_harness_buffers_in_queue(harness.get()), 0);
  EXPECT_NE(harness.next_message(GST_MESSAGE_QOS), nullptr);
  Owned<GstBuffer> in_time = input.to_buffer();
  in_time->pts = GST_SECOND;
  EXPECT_EQ(harness.process(input.caps(), std::move(in_time)), mask);
}

TEST(Host, KeepsItsOpenCvSettings) {
  cv::setNumThreads(3);
  cv::setUseOptimized(false);
  const uint64_t seed = cv::theRNG().state;
  Harness("skindetect superpixels=slico regions=hands adapt=true n-threads=2").process(small_face());
  EXPECT_EQ(cv::getNumThreads(), 3);
  EXPECT_FALSE(cv::useOptimized());
  EXPECT_EQ(cv::theRNG().state, seed);
  cv::setNumThreads(-1);
  cv::setUseOptimized(true);
}

TEST(Properties, AnOutputThatDownstreamRefusesIsWithdrawn) {
  Harness harness(kByColor, kGrey);
  const Picture mask = harness.process(small_face());
  harness.set("output", "overlay");
  EXPECT_EQ(harness.process(small_face()), mask);
  EXPECT_EQ(harness.process(small_face()), mask);
  EXPECT_THAT(harness.posted(GST_MESSAGE_WARNING), ElementsAre(HasSubstr("old output")));
  EXPECT_EQ(harness.value_of("output"), "mask");
}

TEST(Properties, OutputAndDownstreamMayChangeTogether) {
  Pipeline pipeline(
      "videotestsrc num-buffers=12 ! video/x-raw,format=RGB,width=64,height=48 ! skindetect name=ours ! "
      "capsfilter name=caps caps=" +
      kGrey + " ! appsink name=out sync=false wait-on-eos=false");
  const auto change = [](GstPad* /*pad*/, GstPadProbeInfo* info, gpointer data) {
    if (GST_PAD_PROBE_INFO_BUFFER(info)->offset != 5) return GST_PAD_PROBE_OK;
    const auto& owner = *static_cast<Pipeline*>(data);
    gst_util_set_object_arg(G_OBJECT(owner.element("ours").get()), "output", "alpha");
    gst_util_set_object_arg(G_OBJECT(owner.element("caps").get()), "caps", "video/x-raw,format=BGRA");
    return GST_PAD_PROBE_REMOVE;
  };
  const Owned<GstPad> pad(gst_element_get_static_pad(pipeline.element("out").get(), "sink"));
  gst_pad_add_probe(pad.get(), GST_PAD_PROBE_TYPE_BUFFER, change, &pipeline, nullptr);
  ASSERT_EQ(pipeline.run(), "");
  for (int frame = 0; frame < 12; ++frame)
    EXPECT_EQ(pipeline.pull_picture("out").format(), frame <= 5 ? "GRAY8" : "BGRA");
}

TEST(Properties, FollowAController) {
  Harness harness(kByColor);
  GstControlSource* source = gst_interpolation_control_source_new();
  gst_timed_value_control_source_set(GST_TIMED_VALUE_CONTROL_SOURCE(source), 0, 0.1);
  gst_timed_value_control_source_set(GST_TIMED_VALUE_CONTROL_SOURCE(source), GST_MSECOND, 1);
  GstObject* object = GST_OBJECT(harness.element());
  gst_object_add_control_binding(object,
                                 gst_direct_control_binding_new_absolute(object, "threshold", source));
  gst_object_unref(source);
  const Picture skin(video_caps("RGB", 16, 16), flat(kSkin));
  EXPECT_EQ(harness.process(skin).share_set(), 1);
  EXPECT_EQ(harness.process(skin).share_set(), 0);
}

// The same still scene, under fresh sensor noise each time.
Picture noisy_face(unsigned seed) {
  std::mt19937 random(seed);
  const Scene still = face();
  return {video_caps("RGB", 131, 77), [&](int x, int y) {
            Rgb color = still(x, y);
            for (int& value : color) value = std::clamp(value + static_cast<int>(random() % 13) - 6, 0, 255);
            return color;
          }};
}

class Smoothing : public testing::Test {
 protected:
  void SetUp() override {
    for (unsigned seed = 1; seed < 5; ++seed) harness_.process(noisy_face(seed));
  }

  const std::string description_ = "skindetect smoothing=0.9 postprocess=false";
  const Picture next_ = noisy_face(0);
  const Picture fresh_ = Harness(description_).process(next_);
  Harness harness_{description_};
};

TEST_F(Smoothing, OutlastsADiscont) {
  Owned<GstBuffer> buffer = next_.to_buffer();
  GST_BUFFER_FLAG_SET(buffer.get(), GST_BUFFER_FLAG_DISCONT);
  EXPECT_NE(harness_.process(next_.caps(), std::move(buffer)), fresh_);
}

TEST_F(Smoothing, StartsAfreshOnAFlush) {
  harness_.flush();
  EXPECT_EQ(harness_.process(next_), fresh_);
}

TEST_F(Smoothing, StartsAfreshOnANewStream) {
  gst_harness_push_event(harness_.get(), gst_event_new_stream_start("another"));
  EXPECT_EQ(harness_.process(next_), fresh_);
}

// Skin under a blue light on the left, and a green wall on the right.
class Calibration : public testing::Test {
 protected:
  // Learning may take some frames to show.
  double share_found(bool with_face = false) {
    double share = 0;
    for (int frame = 0; frame < 30; ++frame) {
      Owned<GstBuffer> buffer = input_.to_buffer();
      if (with_face) gst_buffer_add_video_region_of_interest_meta(buffer.get(), "face", 8, 8, 48, 48);
      share = harness_.process(input_.caps(), std::move(buffer)).share_set();
    }
    return share;
  }

  const Picture input_{
      video_caps("NV12", 128, 64), [](int x, int y) {
        const int shade = (x + y) % 16;
        return x < 64 ? Rgb{140 + shade, 145 + shade, 170 + shade} : Rgb{40, 170 + shade, 60};
      }};
  Harness harness_{kByColor, kGrey};
};

TEST_F(Calibration, LearnsTheRectangleUntilItIsCleared) {
  EXPECT_EQ(share_found(), 0);
  harness_.set("calibration-rect", "<8, 8, 48, 48>");
  EXPECT_NEAR(share_found(), 0.5, 0.05);
  EXPECT_EQ(harness_.value_of("calibration-rect"), "< (int)8, (int)8, (int)48, (int)48 >");
  harness_.flush();
  EXPECT_NEAR(share_found(), 0.5, 0.05);
  harness_.set("calibration-rect", "<>");
  EXPECT_EQ(share_found(), 0);
}

TEST_F(Calibration, SamplesOneFrameOnly) {
  harness_.set("calibration-rect", "<8, 8, 48, 48>");
  share_found();
  const Picture wall(input_.caps(), flat({40, 175, 60}));
  for (int frame = 0; frame < 30; ++frame) ASSERT_EQ(harness_.process(wall).share_set(), 0);
}

TEST_F(Calibration, AMalformedRectangleIsAWarning) {
  harness_.set("calibration-rect", "<8, 8, 48>");
  EXPECT_THAT(harness_.posted(GST_MESSAGE_WARNING), ElementsAre(HasSubstr("calibration-rect")));
  EXPECT_EQ(share_found(), 0);
}

TEST_F(Calibration, AdaptLearnsFromUpstreamFaces) {
  EXPECT_EQ(share_found(true), 0);
  harness_.set("adapt", "true");
  EXPECT_NEAR(share_found(true), 0.5, 0.05);
}

class Models : public testing::Test {
 protected:
  void SetUp() override {
    skin::Model gloves;
    gloves.bins = 8;
    gloves.rgb = {std::vector<uint64_t>(512, 0), std::vector<uint64_t>(512, 1)};
    gloves.rgb.skin[(kBlue[0] / 32 * 8 + kBlue[1] / 32) * 8 + kBlue[2] / 32] = 512;
    skin::save_model(gloves, gloves_);
    std::filesystem::copy_file(gloves_, damaged_);
    std::filesystem::resize_file(damaged_, std::filesystem::file_size(damaged_) - 9);
  }

  static std::string error_at_start(const std::filesystem::path& model, const std::string& method) {
    return Pipeline("videotestsrc num-buffers=1 ! skindetect method=" + method +
                    " model=" + in_quotes(model) + " ! fakesink")
        .run();
  }

  const Scratch scratch_;
  const std::string gloves_ = scratch_ / "gloves.skinmodel";
  const std::string damaged_ = scratch_ / "damaged.skinmodel";
  const std::string missing_ = scratch_ / "missing.skinmodel";
  const Picture input_{video_caps("RGB", 64, 8), skin_beside_blue(16)};
};

TEST_F(Models, ABadOneIsAnErrorWithPathAndCause) {
  EXPECT_THAT(error_at_start(missing_, "bayes"), AllOf(HasSubstr(missing_), HasSubstr("No such file")));
  EXPECT_THAT(error_at_start(damaged_, "bayes"), HasSubstr(damaged_));
  EXPECT_THAT(error_at_start(gloves_, "backproject"), AllOf(HasSubstr(gloves_), HasSubstr("hue-saturation")));
}

TEST_F(Models, FixedRulesLoadNone) {
  EXPECT_EQ(error_at_start(missing_, "hsv"), "");
  EXPECT_EQ(error_at_start(missing_, "rgb"), "");
}

TEST_F(Models, ChangeWhilePlaying) {
  Harness harness(kByColor);
  EXPECT_EQ(harness.process(input_).share_set(), 0.25);
  harness.set("model", gloves_);
  EXPECT_EQ(harness.process(input_).share_set(), 0.75);
  g_object_set(harness.element(), "model", nullptr, nullptr);
  EXPECT_EQ(harness.process(input_).share_set(), 0.25);
}

TEST_F(Models, ABadOneWhilePlayingIsAWarningAndTheOldOneStays) {
  Harness harness(kByColor + " model=" + in_quotes(gloves_));
  for (const auto& [property, value] :
       {std::pair("model", missing_), {"model", damaged_}, {"method", "backproject"}}) {
    harness.set(property, value);
    EXPECT_THAT(harness.posted(GST_MESSAGE_WARNING), ElementsAre(HasSubstr(value)));
    EXPECT_EQ(harness.process(input_).share_set(), 0.75);
  }
  EXPECT_EQ(harness.process({video_caps("Y444", 64, 8), skin_beside_blue(16)}).share_set(), 0.75);
}

}  // namespace
}  // namespace test
