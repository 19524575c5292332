// Frames of every awkward kind.
#include <gmock/gmock.h>

#include "findings.h"
#include "harness.h"
#include "pipeline.h"

namespace test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Each plane in a read-only memory that ends with its last pixel, so that a sanitizer sees any read past it.
Owned<GstBuffer> in_tight_planes(const Picture& picture) {
  const Owned<GstBuffer> whole = picture.to_buffer(6);
  const GstVideoMeta& laid = *gst_buffer_get_video_meta(whole.get());
  const GstVideoFormatInfo& layout = picture.layout();
  Owned<GstBuffer> tight(gst_buffer_new());
  std::array<gsize, GST_VIDEO_MAX_PLANES> offsets{};
  std::array<gint, GST_VIDEO_MAX_PLANES> strides{};
  for (guint plane = 0; plane < layout.n_planes; ++plane) {
    int rows = 0;
    for (int c = 0; c < picture.components(); ++c) {
      if (layout.plane[c] != plane) continue;
      rows = GST_VIDEO_SUB_SCALE(layout.h_sub[c], picture.height());
      strides[plane] = std::max(
          strides[plane], GST_VIDEO_SUB_SCALE(layout.w_sub[c], picture.width()) * layout.pixel_stride[c]);
    }
    const gsize size = rows * strides[plane];
    auto* bytes = static_cast<uint8_t*>(g_malloc(size));
    for (int y = 0; y < rows; ++y)
      gst_buffer_extract(whole.get(), laid.offset[plane] + y * laid.stride[plane], bytes + y * strides[plane],
                         strides[plane]);
    offsets[plane] = gst_buffer_get_size(tight.get());
    gst_buffer_append_memory(
        tight.get(), gst_memory_new_wrapped(GST_MEMORY_FLAG_READONLY, bytes, size, 0, size, bytes, g_free));
  }
  gst_buffer_add_video_meta_full(tight.get(), GST_VIDEO_FRAME_FLAG_NONE, layout.format, picture.width(),
                                 picture.height(), layout.n_planes, offsets.data(), strides.data());
  return tight;
}

class EverySetting : public testing::TestWithParam<const char*> {};

TEST_P(EverySetting, GivesTheSameFromTightPlanesAsFromPaddedOnes) {
  std::vector<Picture> inputs;
  for (const auto& [width, height] : {std::pair(1, 1), {3, 2}, {1, 41}, {1091, 1}, {129, 19}})
    inputs.emplace_back(video_caps(GetParam(), width, height), face());
  Harness harness("skindetect smoothing=0 regions=skin show-regions=true superpixel-size=9 iterations=1");
  for (const char* method : {"bayes", "backproject", "naive-bayes", "hsv", "rgb"}) {
    harness.set("method", method);
    for (const char* output : {"mask", "probability", "overlay", "cutout", "alpha", "passthrough"}) {
      harness.set("output", output);
      for (const Picture& input : inputs) {
        for (const char* superpixels : {"none", "slic", "slico"}) {
          harness.set("superpixels", superpixels);
          ASSERT_EQ(harness.process(input.caps(), in_tight_planes(input)),
                    harness.process(input.caps(), input.to_buffer(14)))
              << method << " " << output << " " << superpixels;
        }
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, EverySetting, testing::ValuesIn(kFormats),
                         [](const auto& info) { return info.param; });

TEST(Frames, MayBeSplitAnywhereAmongMemories) {
  const Picture input(video_caps("I420", 131, 77), face());
  const Owned<GstBuffer> whole = input.to_buffer();
  Owned<GstBuffer> split(gst_buffer_new());
  for (const auto& [start, size] : {std::pair(0, 1001), {1001, 9000}, {10001, -1}})
    gst_buffer_copy_into(split.get(), whole.get(),
                         static_cast<GstBufferCopyFlags>(GST_BUFFER_COPY_MEMORY | GST_BUFFER_COPY_DEEP),
                         start, size);
  ASSERT_EQ(gst_buffer_n_memory(split.get()), 3);
  Harness harness("skindetect smoothing=0 output=cutout");
  EXPECT_EQ(harness.process(input.caps(), std::move(split)), harness.process(input));
}

TEST(Frames, MayBeStoredBottomUp) {
  const Picture input(video_caps("BGRx", 131, 77), face());
  Owned<GstBuffer> flipped =
      Picture(input.caps(), [](int x, int y) { return face()(x, 76 - y); }).to_buffer(8);
  GstVideoMeta& meta = *gst_buffer_get_video_meta(flipped.get());
  meta.offset[0] += 76 * meta.stride[0];
  meta.stride[0] = -meta.stride[0];
  Harness harness("skindetect smoothing=0 output=cutout");
  EXPECT_EQ(harness.process(input.caps(), std::move(flipped)), harness.process(input));
}

TEST(Frames, WithInterleavedFieldsAreOnePicture) {
  EXPECT_EQ(
      Harness("skindetect").process({video_caps("YUY2", 132, 76, ",interlace-mode=interleaved"), face()}),
      Harness("skindetect").process({video_caps("YUY2", 132, 76), face()}));
}

TEST(Frames, ThatTheirMetaMisdescribesAreAnError) {
  const std::vector<std::pair<const char*, void (*)(GstVideoMeta&)>> faults = {
      {"contradicts", [](GstVideoMeta& meta) { meta.format = GST_VIDEO_FORMAT_RGB; }},
      {"contradicts", [](GstVideoMeta& meta) { meta.height = 9; }},
      {"contradicts", [](GstVideoMeta& meta) { meta.n_planes = 1; }},
      {"too short", [](GstVideoMeta& meta) { meta.stride[1] = INT32_MAX; }},
      {"too short", [](GstVideoMeta& meta) { meta.stride[0] = -meta.stride[0]; }},
      {"cannot be mapped", [](GstVideoMeta& meta) { meta.offset[1] = 1 << 30; }},
      {"cannot be mapped", [](GstVideoMeta& meta) { meta.map = [](auto...) -> gboolean { return FALSE; }; }}};
  const Picture input(video_caps("NV12", 131, 77), face());
  for (const auto& [cause, spoil] : faults) {
    Owned<GstBuffer> buffer = input.to_buffer(6);
    spoil(*gst_buffer_get_video_meta(buffer.get()));
    Harness harness(kByColor);
    EXPECT_EQ(harness.push(input.caps(), std::move(buffer)), GST_FLOW_ERROR);
    EXPECT_THAT(harness.posted(GST_MESSAGE_ERROR), ElementsAre(HasSubstr(cause)));
  }
}

TEST(Frames, GoOnAfterGaps) {
  const Picture input(video_caps("NV12", 131, 77), face());
  Harness harness("skindetect smoothing=0");
  const Picture mask = harness.process(input);
  while (Owned<GstEvent>(gst_harness_try_pull_event(harness.get()))) continue;
  gst_harness_push_event(harness.get(), gst_event_new_gap(40 * GST_MSECOND, 40 * GST_MSECOND));
  EXPECT_EQ(GST_EVENT_TYPE(Owned<GstEvent>(gst_harness_pull_event(harness.get())).get()), GST_EVENT_GAP);

  const auto as_gap = [](Owned<GstBuffer> buffer) {
    GST_BUFFER_FLAG_SET(buffer.get(), GST_BUFFER_FLAG_GAP);
    return buffer;
  };
  EXPECT_EQ(harness.push(input.caps(), as_gap(Owned<GstBuffer>(gst_buffer_new()))), GST_FLOW_OK);
  EXPECT_EQ(gst_harness_buffers_in_queue(harness.get()), 0);
  EXPECT_EQ(harness.process(input.caps(), as_gap(input.to_buffer())), mask);
}

TEST(Frames, NeedNoTimestamps) {
  const Picture input(video_caps("NV12", 64, 48), flat(kSkin));
  Harness harness(kByColor + " regions=skin post-messages=true");
  harness.process(input);
  ASSERT_NE(harness.next_message(GST_MESSAGE_ELEMENT), nullptr);
  ASSERT_EQ(gst_harness_push(harness.get(), input.to_buffer().release()), GST_FLOW_OK);
  EXPECT_EQ(harness.pull()->pts, GST_CLOCK_TIME_NONE);
  const Owned<GstMessage> message = harness.next_message(GST_MESSAGE_ELEMENT);
  EXPECT_THAT(boxes(regions_in(message.get())), ElementsAre(Box{0, 0, 64, 48}));
}

TEST(Frames, OfCheckerboardsAndDotsKeepToTheLimitOnRegions) {
  for (const char* regions : {"skin", "hands"}) {
    Harness harness(kByColor + " min-region-area=0 max-regions=1024 regions=" + regions);
    const auto found_in = [&](bool (*is_skin)(int, int)) {
      const Picture input(video_caps("RGB", 640, 480),
                          [&](int x, int y) { return is_skin(x, y) ? kSkin : kBlack; });
      harness.push(input.caps(), input.to_buffer());
      return region_metas(harness.pull().get()).size();
    };
    const bool skin = regions == std::string("skin");
    EXPECT_EQ(found_in([](int, int) { return false; }), 0);
    EXPECT_THAT(found_in([](int x, int y) { return (x + y) % 2 == 0; }),
                skin ? testing::Matcher<size_t>(1) : testing::Le(1024));
    EXPECT_THAT(found_in([](int x, int y) { return x % 2 + y % 2 == 0; }),
                skin ? testing::Matcher<size_t>(1024) : testing::Le(1024));
  }
}

std::string all_skin(const std::string& format, int width, int height) {
  return "videotestsrc num-buffers=1 pattern=solid-color foreground-color=0xffcd967d ! " +
         video_caps(format, width, height);
}

TEST(Frames, MayBe8kOrAsLongAsTheLimit) {
  for (const auto& [width, height] : {std::pair(7680, 4320), {32768, 3}, {3, 32768}}) {
    Pipeline pipeline(
        all_skin("NV12", width, height) +
        " ! skindetect output=overlay overlay-color=0 superpixels=slic regions=hands n-threads=2"
        " ! skindetect context=false ! handextract.mask videotestsrc num-buffers=1 pattern=white"
        " ! handextract.depth handextract name=handextract depth-scale=0.01 cut-forearm=false"
        " ! appsink name=out sync=false wait-on-eos=false");
    ASSERT_EQ(pipeline.run(), "");
    EXPECT_THAT(boxes(region_metas(gst_sample_get_buffer(pipeline.pull("out").get()))),
                testing::Contains(Box{0, 0, width, height}));
  }
}

TEST(Frames, PastTheLimitAreRefusedByTheirCaps) {
  EXPECT_THAT(Pipeline(all_skin("NV12", 32769, 2) + " ! skindetect ! fakesink").run(),
              HasSubstr("1 to 32768"));
  EXPECT_THAT(
      Pipeline(all_skin("GRAY8", 2, 32769) +
               " ! hands.mask videotestsrc num-buffers=1 ! hands.depth handextract name=hands ! fakesink")
          .run(),
      HasSubstr("1 to 32768"));
}

}  // namespace
}  // namespace test
