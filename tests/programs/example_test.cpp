#include <gmock/gmock.h>

#include <cmath>
#include <sstream>

#include "child.h"
#include "files.h"
#include "findings.h"
#include "harness.h"
#include "pipeline.h"

namespace test {
namespace {

const std::string kPythonExample = PYTHON_PATH " '" SOURCE_DIR "/examples/hands.py' ";

TEST(SkinRatioExample, PrintsTheShareOfTheMask) {
  const Finished example =
      run_command(in_quotes(EXAMPLES_DIR "/skin-ratio") + " " + in_quotes(PORTRAIT_PATH));
  ASSERT_TRUE(example.succeeded);
  const Picture mask = Harness("skinsegment").process({video_caps("RGB", 512, 512), portrait()});
  EXPECT_NEAR(std::stod(example.printed), 100 * mask.share_set(), 0.06);
}

TEST(SkinRatioExample, FailsOnAMissingFile) {
  EXPECT_FALSE(run_command(in_quotes(EXAMPLES_DIR "/skin-ratio") + " " + in_quotes(Scratch() / "missing.mp4"))
                   .succeeded);
}

TEST(HandTracksExample, PrintsTheHandsAndNoFaces) {
  const Picture input(video_caps("RGB", 512, 512), portrait());
  Harness harness("skinsegment regions=hands");
  ASSERT_EQ(harness.push(input.caps(), input.to_buffer()), GST_FLOW_OK);
  std::ostringstream expected;
  for (const auto& [type, box, fields] : region_metas(harness.pull().get())) {
    if (type != "hand") continue;
    expected << "0:00:00.000000000 hand " << fields.at("id") << " palm " << fields.at("palm-x") << ','
             << fields.at("palm-y") << " box " << box << '\n';
  }
  const Finished example =
      run_command(in_quotes(EXAMPLES_DIR "/hand-tracks") + " " + in_quotes(PORTRAIT_PATH));
  EXPECT_TRUE(example.succeeded);
  EXPECT_EQ(example.printed, expected.str());
}

TEST(HandExamples, FindTheSameRealHand) {
  const Scratch scratch;
  if (!save_real_hand(scratch / "hand.png"))
    GTEST_SKIP() << "SKINDETECT_DATA does not name a directory with video/";
  const Picture input = load(scratch / "hand.png");
  Harness harness("skinsegment regions=hands");
  ASSERT_EQ(harness.push(input.caps(), input.to_buffer()), GST_FLOW_OK);
  const std::vector<Reported> regions = region_metas(harness.pull().get());
  ASSERT_EQ(regions.size(), 1);
  const std::string box = testing::PrintToString(regions[0].box) + "\n";
  EXPECT_THAT(
      run_command(in_quotes(EXAMPLES_DIR "/hand-tracks") + " " + in_quotes(scratch / "hand.png")).printed,
      testing::EndsWith(box));
  EXPECT_EQ(run_command(kPythonExample + in_quotes(scratch / "hand.png")).printed,
            std::to_string(std::lround(regions[0].fields.at("area"))) + " " + box);
}

TEST(PythonExample, PrintsALineForEachFrameAndFailsOnAMissingFile) {
  const Scratch scratch;
  save_clip(5, scratch / "clip.mp4");
  const Finished example = run_command(kPythonExample + in_quotes(scratch / "clip.mp4"));
  EXPECT_TRUE(example.succeeded);
  EXPECT_THAT(example.printed, testing::MatchesRegex("([0-9][0-9x+ ]*\n){5}"));
  EXPECT_FALSE(run_command(kPythonExample + in_quotes(scratch / "missing.mp4")).succeeded);
}

TEST(PlayerExample, ChangesOutputAndThresholdWhilePlaying) {
  const Scratch scratch;
  save_clip(100, scratch / "clip.mp4");
  const Child player({EXAMPLES_DIR "/player", (scratch / "clip.mp4").c_str(),
                      "videoconvert ! video/x-raw,format=RGB ! fdsink sync=true"});
  const auto next_frame = [&] {
    const std::string bytes = player.read(512 * 512 * 3);
    return Picture(Owned<GstCaps>(gst_caps_from_string(video_caps("RGB", 512, 512).c_str())).get(),
                   Owned<GstBuffer>(gst_buffer_new_memdup(bytes.data(), bytes.size())).get());
  };
  Picture shown = next_frame();
  EXPECT_TRUE(is_tinted(shown, kCheek));
  player.type("output=mask");
  while (colour_at(shown, kWall)[1] > 9) shown = next_frame();
  EXPECT_GT(colour_at(shown, kCheek)[1], 245);
  player.type("threshold=1");
  while (colour_at(shown, kCheek)[1] > 9) shown = next_frame();
  EXPECT_EQ(shown.share_set(), 0);
}

TEST(RtspServerExample, ServesAnOverlayToAClient) {
  if (!std::filesystem::exists(EXAMPLES_DIR "/rtsp-server"))
    GTEST_SKIP() << "gst-rtsp-server is not installed";
  const Scratch scratch;
  save_clip(25, scratch / "a clip!.mp4");
  const Child server({EXAMPLES_DIR "/rtsp-server", (scratch / "a clip!.mp4").c_str(), "0"});
  Pipeline client(
      "rtspsrc protocols=tcp latency=50 location=" + server.read_line() +
      " ! decodebin ! videoconvert ! video/x-raw,format=RGB ! appsink name=out sync=false wait-on-eos=false");
  client.play();
  const Picture received = client.pull_picture("out");
  EXPECT_TRUE(is_tinted(received, kCheek));
  EXPECT_FALSE(is_tinted(received, kWall));
}

TEST(HandTracksExample, FailsOnAMissingFile) {
  EXPECT_FALSE(
      run_command(in_quotes(EXAMPLES_DIR "/hand-tracks") + " " + in_quotes(Scratch() / "missing.mp4"))
          .succeeded);
}

TEST(FourStepsExample, NarrowsAPictureDownToItsNearestSkin) {
  constexpr Box kNear{10, 10, 30, 30};
  constexpr Box kFar{60, 10, 30, 30};
  const Scratch scratch;
  const Picture color(video_caps("RGB", 100, 60), [&](int x, int y) {
    return kNear.contains(x, y) || kFar.contains(x, y) ? kSkin : kBlue;
  });
  save_png(color, scratch / "color.png");
  save_depth(
      100, 60, [](int x, int /*y*/) { return x < 50 ? 600 : 1000; }, scratch / "depth.png");
  ASSERT_TRUE(run_command(in_quotes(SOURCE_DIR "/examples/four_steps.sh") + " " +
                          in_quotes(scratch / "color.png") + " " + in_quotes(scratch / "depth.png") + " " +
                          in_quotes(scratch / "steps") + " context=false")
                  .succeeded);

  EXPECT_EQ(load(scratch / "steps/1-picture.png"), color);
  EXPECT_EQ(load(scratch / "steps/2-skin.png"), Picture(color.caps(), [&](int x, int y) {
              return color.at(0, x, y) == kSkin[0] ? Rgb{255, 0, 0} : kBlue;
            }));
  const Picture hand = load(scratch / "steps/3-hand.png", "RGBA");
  EXPECT_EQ(hand.at(3, 20, 20), 255);
  EXPECT_EQ(hand.at(3, 70, 20), 0);
  EXPECT_EQ(load(scratch / "steps/4-mask.png", "GRAY8"),
            Picture(video_caps("GRAY8", 100, 60),
                    [&](int x, int y) { return kNear.contains(x, y) ? kWhite : kBlack; }));
}

}  // namespace
}  // namespace test
