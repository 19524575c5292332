#include <gmock/gmock.h>
#include <gst/app/gstappsrc.h>

#include <algorithm>
#include <optional>
#include <random>

#include "findings.h"
#include "harness.h"
#include "pipeline.h"

namespace test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr int kWidth = 322;  // so that rows are padded
constexpr int kHeight = 240;
constexpr int kWall = 3000;
constexpr Box kHand{100, 80, 50, 60};
constexpr Box kFace{130, 30, 80, 100};  // partly behind the hand
constexpr Box kOtherHand{250, 150, 40, 50};

struct Thing {
  Box box;
  int depth;
};
using Things = std::vector<Thing>;  // the first hides the rest
const Things kHandBeforeFace = {{kHand, 600}, {kFace, 1000}};

using Depth = std::function<int(int x, int y)>;

Depth depth_of(const Things& things) {
  return [=](int x, int y) {
    const auto thing =
        std::ranges::find_if(things, [&](const Thing& each) { return each.box.contains(x, y); });
    return thing == things.end() ? kWall : thing->depth;
  };
}

Picture mask_of(const Things& things) {
  return {video_caps("GRAY8", kWidth, kHeight),
          [depth = depth_of(things)](int x, int y) { return depth(x, y) == kWall ? kBlack : kWhite; }};
}

struct DepthStream {
  std::string format = "GRAY16_LE";
  int shrink = 1;
  int rate = 25;
};

// handextract between two appsrcs and an appsink. Times are in milliseconds, and masks come at 25 a second.
class Rig {
 public:
  explicit Rig(const std::string& properties = "", DepthStream depth = {}, const std::string& source = "")
      : depth_(std::move(depth)),
        pipeline_("handextract name=hands " + properties +
                  " ! appsink name=out sync=false async=false wait-on-eos=false" +
                  " appsrc name=mask format=time " + source + " ! hands.mask appsrc name=depth format=time " +
                  source + " ! hands.depth") {
    set_caps("mask", "GRAY8", 1, 25);
    set_caps("depth", depth_.format, depth_.shrink, depth_.rate);
    pipeline_.play();
  }

  void push_mask(int time, const Things& things, std::optional<Box> face = {}) const {
    Owned<GstBuffer> buffer = mask_of(things).to_buffer(6);
    if (face)
      gst_buffer_add_video_region_of_interest_meta(buffer.get(), "face", face->x, face->y, face->width,
                                                   face->height);
    push("mask", time, std::move(buffer));
  }

  void push_depth(int time, const Depth& depth) const {
    const int shrink = depth_.shrink;
    const int stride = GST_ROUND_UP_4(2 * (kWidth / shrink));
    std::vector<uint8_t> bytes(stride * kHeight / shrink);
    for (int y = 0; y < kHeight / shrink; ++y) {
      for (int x = 0; x < kWidth / shrink; ++x) {
        const auto value = static_cast<uint16_t>(depth(x * shrink, y * shrink));
        GST_WRITE_UINT16_LE(&bytes[y * stride + 2 * x],
                            depth_.format == "GRAY16_BE" ? GUINT16_SWAP_LE_BE(value) : value);
      }
    }
    push("depth", time, Owned<GstBuffer>(gst_buffer_new_memdup(bytes.data(), bytes.size())));
  }

  // A negative time is none.
  void push(const char* stream, int time, Owned<GstBuffer> buffer) const {
    buffer->pts = time < 0 ? GST_CLOCK_TIME_NONE : time * GST_MSECOND;
    gst_app_src_push_buffer(GST_APP_SRC(pipeline_.element(stream).get()), buffer.release());
  }

  void push_gap(const char* stream, int time, int duration) const {
    gst_element_send_event(pipeline_.element(stream).get(),
                           gst_event_new_gap(time * GST_MSECOND, duration * GST_MSECOND));
  }

  void end(const char* stream) const {
    gst_app_src_end_of_stream(GST_APP_SRC(pipeline_.element(stream).get()));
  }

  // The boxes of the next output, whose pixels must add up to their areas.
  std::vector<Box> pull() {
    last_ = pipeline_.pull("out");
    if (!last_) throw std::runtime_error("no mask came out");
    const Picture mask = picture();
    double area = 0;
    for (const Reported& region : metas()) area += region.type == "hand" ? region.fields.at("area") : 0;
    EXPECT_NEAR(mask.share_set() * kWidth * kHeight, area, 0.5);
    return boxes(metas());
  }

  std::vector<Box> extract(const Things& skin, const Depth& depth) {
    push_mask(time_, skin);
    push_depth(time_, depth);
    time_ += 40;
    return pull();
  }
  std::vector<Box> extract(const Things& things) { return extract(things, depth_of(things)); }

  [[nodiscard]] GstBuffer* buffer() const { return gst_sample_get_buffer(last_.get()); }
  [[nodiscard]] Picture picture() const { return {gst_sample_get_caps(last_.get()), buffer()}; }
  [[nodiscard]] std::vector<Reported> metas() const { return region_metas(buffer()); }
  Pipeline& pipeline() { return pipeline_; }

 private:
  void set_caps(const char* stream, const std::string& format, int shrink, int rate) const {
    const Owned<GstCaps> caps(
        gst_caps_from_string(video_caps(format, kWidth / shrink, kHeight / shrink).c_str()));
    gst_caps_set_simple(caps.get(), "framerate", GST_TYPE_FRACTION, rate, 1, nullptr);
    gst_app_src_set_caps(GST_APP_SRC(pipeline_.element(stream).get()), caps.get());
  }

  DepthStream depth_;
  Pipeline pipeline_;
  Owned<GstSample> last_;
  int time_ = 0;
};

const Picture& hand_alone() {
  static const Picture mask = mask_of({{kHand, 1}});
  return mask;
}

TEST(HandExtract, KeepsTheHandBeforeAFaceAndReportsIt) {
  Rig rig("post-messages=true");
  ASSERT_THAT(rig.extract(kHandBeforeFace), ElementsAre(kHand));
  EXPECT_EQ(rig.picture(), hand_alone());
  const Reported hand = rig.metas()[0];
  EXPECT_EQ(hand.type, "hand");
  EXPECT_NEAR(hand.fields.at("palm-x"), 125, 2);
  EXPECT_NEAR(hand.fields.at("palm-y"), 110, 2);
  EXPECT_EQ(regions_in(rig.pipeline().next_message(GST_MESSAGE_ELEMENT).get()), rig.metas());
}

TEST(HandExtract, IsEmptyWithNothingInRange) {
  EXPECT_THAT(Rig("max-depth=500").extract(kHandBeforeFace), IsEmpty());
  EXPECT_THAT(Rig("min-depth=1100").extract(kHandBeforeFace), IsEmpty());
  EXPECT_THAT(Rig("depth-scale=4").extract(kHandBeforeFace), IsEmpty());
  EXPECT_THAT(Rig("min-depth=0").extract(kHandBeforeFace, [](int, int) { return 0; }), IsEmpty());
  EXPECT_THAT(Rig().extract({}, depth_of(kHandBeforeFace)), IsEmpty());
}

TEST(HandExtract, IgnoresNearThingsThatAreNotSkin) {
  EXPECT_THAT(Rig().extract(kHandBeforeFace, depth_of({{kOtherHand, 300}, {kHand, 600}, {kFace, 1000}})),
              ElementsAre(kHand));
}

TEST(HandExtract, FillsUnknownDepth) {
  const Box across{90, 100, 39, 20};
  const Box hole{115, 122, 20, 10};
  Rig rig;
  rig.extract(kHandBeforeFace, depth_of({{across, 0}, {hole, 0}, {kHand, 600}, {kFace, 1000}}));
  EXPECT_EQ(rig.picture(), hand_alone());
}

TEST(HandExtract, LeavesItsShadowOnAFace) {
  EXPECT_THAT(Rig().extract(kHandBeforeFace, depth_of({{kHand, 600}, {{150, 80, 12, 50}, 0}, {kFace, 1000}})),
              ElementsAre(kHand));
}

TEST(HandExtract, IgnoresStrayNearPixels) {
  std::minstd_rand random(1);
  const Depth depth =
      depth_of({{{180, 50, 5, 5}, 200}, {{110, 120, 4, 4}, 200}, {kHand, 600}, {kFace, 1000}});
  Rig rig;
  rig.extract(kHandBeforeFace, [&](int x, int y) { return random() % 50 == 0 ? 150 : depth(x, y); });
  EXPECT_EQ(rig.picture(), hand_alone());
}

TEST(HandExtract, TakesItsOutlineFromColourWhenDepthIsMisaligned) {
  Rig rig;
  rig.extract({{kHand, 600}}, depth_of({{{kHand.x + 4, kHand.y - 3, kHand.width, kHand.height}, 600}}));
  EXPECT_EQ(rig.picture(), hand_alone());
}

TEST(HandExtract, DropsAnArmThatRecedesAndDoesNotTakeItForAHand) {
  const Things skin = {{kHand, 1}, {{110, 140, 30, 100}, 1}, {kOtherHand, 1}};
  const auto depth = [](int x, int y) { return x > 200 ? 1200 : 600 + 10 * std::max(0, y - 139); };
  EXPECT_THAT(Rig("max-hands=2").extract(skin, depth), ElementsAre(Box{100, 80, 50, 75}, kOtherHand));
  EXPECT_THAT(Rig("depth-range=50").extract(skin, depth), ElementsAre(Box{100, 80, 50, 65}));
}

TEST(HandExtract, CutsAForearmThatIsLevelWithTheHand) {
  const Things things = {{kHand, 600}, {{110, 140, 30, 100}, 600}};
  const Box cut = Rig().extract(things).at(0);
  EXPECT_EQ(cut.y, kHand.y);
  EXPECT_NEAR(cut.height, 75, 15);
  EXPECT_EQ(Rig("cut-forearm=false").extract(things).at(0).height, 160);
  const Box finger{120, 0, 10, 80};
  EXPECT_THAT(Rig().extract({{kHand, 600}, {finger, 600}}), ElementsAre(Box{100, 0, 50, 140}));
}

TEST(HandExtract, ASecondHandSkipsFacesButTheFirstDoesNot) {
  const Things things = {{kHand, 600}, {kFace, 1000}, {kOtherHand, 1200}};
  Rig rig("max-hands=2");
  EXPECT_THAT(rig.extract(things), ElementsAre(kHand, kFace));
  constexpr Box kAroundBoth{90, 20, 130, 130};
  rig.push_mask(40, things, kAroundBoth);
  rig.push_depth(40, depth_of(things));
  EXPECT_THAT(rig.pull(), ElementsAre(kAroundBoth, kHand, kOtherHand));
}

TEST(HandExtract, HandsKeepTheirIdsWhenTheyChangePlacesInDepth) {
  Rig rig("max-hands=2");
  ASSERT_THAT(rig.extract({{kHand, 500}, {kOtherHand, 900}}), ElementsAre(kHand, kOtherHand));
  const double id = rig.metas()[0].fields.at("id");
  ASSERT_THAT(rig.extract({{kHand, 900}, {kOtherHand, 500}}), ElementsAre(kOtherHand, kHand));
  EXPECT_EQ(rig.metas()[1].fields.at("id"), id);
}

TEST(HandExtract, ReadsDepthOfAnotherSizeOrByteOrder) {
  Rig rig("", {.format = "GRAY16_BE", .shrink = 2});
  rig.extract(kHandBeforeFace);
  EXPECT_EQ(rig.picture(), hand_alone());
}

// Which hand is the nearer tells which depth frame was used.
const Things kFirstNearer = {{kHand, 500}, {kOtherHand, 900}};
const Things kOtherNearer = {{kHand, 900}, {kOtherHand, 500}};

TEST(HandExtract, PairsEachMaskWithTheDepthNearestInTime) {
  for (const int period : {8, 40, 100}) {
    Rig rig("", {.rate = 1000 / period});
    constexpr int kLate = 3;
    for (int i = 0; i * period < 400; ++i)
      rig.push_depth(i * period + kLate, depth_of(i % 2 ? kOtherNearer : kFirstNearer));
    for (int time = 0; time < 320; time += 40) {
      rig.push_mask(time, kFirstNearer);
      const int nearest = (time - kLate + period / 2) / period;
      EXPECT_THAT(rig.pull(), ElementsAre(nearest % 2 ? kOtherHand : kHand)) << period << " " << time;
      EXPECT_EQ(rig.buffer()->pts, time * GST_MSECOND);
    }
  }
}

TEST(HandExtract, PairsFramesWithNoTimeInOrder) {
  Rig rig;
  for (const Things& things : {kFirstNearer, kOtherNearer}) rig.push_depth(-1, depth_of(things));
  for (const Box& expected : {kHand, kOtherHand}) {
    rig.push_mask(-1, kFirstNearer);
    EXPECT_THAT(rig.pull(), ElementsAre(expected));
  }
}

TEST(HandExtract, GoesOnWithEmptyMasksSoonAfterDepthEnds) {
  Rig rig;
  rig.extract(kHandBeforeFace);
  rig.end("depth");
  for (const int time : {40, 400}) rig.push_mask(time, kHandBeforeFace);
  rig.end("mask");
  EXPECT_THAT(rig.pull(), ElementsAre(kHand));
  EXPECT_THAT(rig.pull(), IsEmpty());
  EXPECT_EQ(rig.pipeline().run(), "");
}

TEST(HandExtract, AGapInEitherStreamGivesAnEmptyMask) {
  Rig rig;
  rig.extract(kHandBeforeFace);
  rig.push_gap("mask", 40, 40);
  rig.push_gap("depth", 40, 960);
  EXPECT_THAT(rig.pull(), IsEmpty());
  EXPECT_TRUE(GST_BUFFER_FLAG_IS_SET(rig.buffer(), GST_BUFFER_FLAG_GAP));
  rig.push_mask(400, kHandBeforeFace);
  EXPECT_THAT(rig.pull(), IsEmpty());
  rig.push_mask(1000, kHandBeforeFace);
  rig.push_depth(1000, depth_of(kHandBeforeFace));
  EXPECT_THAT(rig.pull(), ElementsAre(kHand));
}

TEST(HandExtract, EndsWithTheMask) {
  Rig rig;
  rig.extract(kHandBeforeFace);
  rig.end("mask");
  rig.push_depth(40, depth_of(kHandBeforeFace));
  EXPECT_EQ(rig.pipeline().run(), "");
}

TEST(HandExtract, LiveItDoesNotWaitForStalledDepth) {
  Rig rig("", {}, "is-live=true");
  rig.push_mask(0, kHandBeforeFace);
  EXPECT_THAT(rig.pull(), IsEmpty());
  rig.end("mask");
  EXPECT_EQ(rig.pipeline().run(), "");
}

TEST(HandExtract, LiveALateMaskStillGetsTheDepthThatHasCome) {
  Rig rig("", {}, "is-live=true max-bytes=0");
  for (int time = 0; time <= 400; time += 40) rig.push_depth(time, depth_of(kHandBeforeFace));
  g_usleep(600'000);
  rig.push_mask(400, kHandBeforeFace);
  EXPECT_THAT(rig.pull(), ElementsAre(kHand));
}

TEST(HandExtract, AShortDepthBufferIsAnError) {
  Rig rig;
  rig.push_mask(0, kHandBeforeFace);
  rig.push("depth", 0, Owned<GstBuffer>(gst_buffer_new_allocate(nullptr, 100, nullptr)));
  EXPECT_THAT(rig.pipeline().run(), HasSubstr("too short"));
}

// White masks at 25 a second, and white depth at 10.
std::string from_test_sources(const std::string& source) {
  return "handextract name=hands depth-scale=0.01 ! appsink name=out sync=false max-buffers=1 "
         "wait-on-eos=false videotestsrc pattern=white " +
         source +
         " ! video/x-raw,width=64,height=48,framerate=25/1 ! hands.mask videotestsrc pattern=white " +
         source + " ! video/x-raw,width=32,height=24,framerate=10/1 ! hands.depth";
}

TEST(HandExtract, IsAsSeekableAsItsSources) {
  Pipeline pipeline(from_test_sources(""));
  pipeline.play();
  ASSERT_NE(pipeline.pull("out"), nullptr);
  g_autoptr(GstQuery) query = gst_query_new_seeking(GST_FORMAT_TIME);
  ASSERT_TRUE(gst_element_query(pipeline.get(), query));
  gboolean seekable = FALSE;
  gst_query_parse_seeking(query, nullptr, &seekable, nullptr, nullptr);
  EXPECT_TRUE(seekable);
}

TEST(HandExtract, AddsHalfADepthFrameOfLatency) {
  Pipeline pipeline(from_test_sources("is-live=true"));
  pipeline.play();
  while (pipeline.pull_picture("out").share_set() == 0) continue;  // until depth has come too
  const auto least_latency = [&](const char* pad_name, auto ask) {
    const Owned<GstPad> pad(gst_element_get_static_pad(pipeline.element("hands").get(), pad_name));
    g_autoptr(GstQuery) query = gst_query_new_latency();
    GstClockTime least = 0;
    EXPECT_TRUE(ask(pad.get(), query));
    gst_query_parse_latency(query, nullptr, &least, nullptr);
    return least;
  };
  EXPECT_EQ(least_latency("src", gst_pad_query),
            least_latency("depth", gst_pad_peer_query) + 50 * GST_MSECOND);
}

}  // namespace
}  // namespace test
