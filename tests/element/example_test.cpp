#include <gtest/gtest.h>

#include <sstream>

#include "findings.h"
#include "harness.h"
#include "pipeline.h"

namespace test {
namespace {

TEST(SkinRatioExample, PrintsTheShareOfTheMask) {
  const Finished example = run_command(in_quotes(SKIN_RATIO_PATH) + " " + in_quotes(PORTRAIT_PATH));
  ASSERT_TRUE(example.succeeded);
  const Picture mask = Harness("skinsegment").process({video_caps("RGB", 512, 512), portrait()});
  EXPECT_NEAR(std::stod(example.printed), 100 * mask.share_set(), 0.06);
}

TEST(SkinRatioExample, FailsOnAMissingFile) {
  EXPECT_FALSE(
      run_command(in_quotes(SKIN_RATIO_PATH) + " " + in_quotes(Scratch() / "missing.mp4")).succeeded);
}

// Writes a picture as a PNG file.
void save(const std::string& caps, Owned<GstBuffer> buffer, const std::filesystem::path& path) {
  Harness encoder("pngenc");
  ASSERT_EQ(encoder.push(caps, std::move(buffer)), GST_FLOW_OK);
  const Owned<GstBuffer> png = encoder.pull();
  std::string bytes(gst_buffer_get_size(png.get()), 0);
  gst_buffer_extract(png.get(), 0, bytes.data(), bytes.size());
  ASSERT_TRUE(g_file_set_contents(path.c_str(), bytes.data(), std::ssize(bytes), nullptr));
}

Picture load(const std::filesystem::path& path) {
  Pipeline pipeline("filesrc location=" + in_quotes(path) + " ! pngdec ! appsink name=out wait-on-eos=false");
  EXPECT_EQ(pipeline.run(), "");
  return pipeline.pull_picture("out");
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
  const Finished example = run_command(in_quotes(HAND_TRACKS_PATH) + " " + in_quotes(PORTRAIT_PATH));
  EXPECT_TRUE(example.succeeded);
  EXPECT_EQ(example.printed, expected.str());
}

TEST(HandTracksExample, FindsARealHand) {
  const char* data = g_getenv("SKINDETECT_DATA");
  if (!data) GTEST_SKIP() << "SKINDETECT_DATA does not name a directory with video/";
  const Finished example = run_command(in_quotes(HAND_TRACKS_PATH) + " " +
                                       in_quotes(std::filesystem::path(data) / "video/hand_720p.mp4"));
  EXPECT_TRUE(example.succeeded);
  EXPECT_NE(example.printed.find(" hand "), std::string::npos);
}

TEST(HandTracksExample, FailsOnAMissingFile) {
  EXPECT_FALSE(
      run_command(in_quotes(HAND_TRACKS_PATH) + " " + in_quotes(Scratch() / "missing.mp4")).succeeded);
}

TEST(FourStepsExample, NarrowsAPictureDownToItsNearestSkin) {
  constexpr Box kNear{10, 10, 30, 30};
  constexpr Box kFar{60, 10, 30, 30};
  const Scratch scratch;
  const Picture color(video_caps("RGB", 100, 60), [&](int x, int y) {
    return kNear.contains(x, y) || kFar.contains(x, y) ? kSkin : kBlue;
  });
  std::vector<uint16_t> depth(100 * 60);
  for (size_t i = 0; i < depth.size(); ++i) depth[i] = GUINT16_TO_BE(i % 100 < 50 ? 600 : 1000);
  save(color.caps(), color.to_buffer(), scratch / "color.png");
  save(video_caps("GRAY16_BE", 100, 60),
       Owned<GstBuffer>(gst_buffer_new_memdup(depth.data(), 2 * depth.size())), scratch / "depth.png");
  ASSERT_TRUE(run_command(in_quotes(FOUR_STEPS_PATH) + " " + in_quotes(scratch / "color.png") + " " +
                          in_quotes(scratch / "depth.png") + " " + in_quotes(scratch / "steps") +
                          " context=false")
                  .succeeded);

  EXPECT_EQ(load(scratch / "steps/1-picture.png"), color);
  EXPECT_EQ(load(scratch / "steps/2-skin.png"), Picture(color.caps(), [&](int x, int y) {
              return color.at(0, x, y) == kSkin[0] ? Rgb{255, 0, 0} : kBlue;
            }));
  const Picture hand = load(scratch / "steps/3-hand.png");
  ASSERT_EQ(hand.format(), "RGBA");
  EXPECT_EQ(hand.at(3, 20, 20), 255);
  EXPECT_EQ(hand.at(3, 70, 20), 0);
  EXPECT_EQ(load(scratch / "steps/4-mask.png"), Picture(video_caps("GRAY8", 100, 60), [&](int x, int y) {
              return kNear.contains(x, y) ? kWhite : kBlack;
            }));
}

}  // namespace
}  // namespace test
