// handextract on colour and depth pictures that cannot be distributed. SKINDETECT_DATA names their directory.
#include <gtest/gtest.h>

#include <cstdlib>

#include "findings.h"
#include "pipeline.h"

namespace test {
namespace {

class Rgbd : public testing::Test {
 protected:
  void SetUp() override {
    const char* directory = std::getenv("SKINDETECT_DATA");
    if (!directory) GTEST_SKIP() << "SKINDETECT_DATA does not name a directory with rgbd/";
    rgbd_ = std::filesystem::path(directory) / "rgbd";
  }

  [[nodiscard]] std::string pictures(const std::string& pattern, int first) const {
    return " multifilesrc caps=image/png,framerate=25/1 start-index=" + std::to_string(first) +
           " location=" + in_quotes(rgbd_ / pattern) + " ! pngdec ! ";
  }

  [[nodiscard]] std::string hands(const std::string& set, const std::string& names, int first,
                                  const std::string& properties) const {
    return "handextract name=hands ! appsink name=out sync=false wait-on-eos=false" +
           pictures(set + "/color/" + names, first) + "skindetect context=false smoothing=0 " + properties +
           " ! hands.mask" + pictures(set + "/depth/" + names, first) + "hands.depth";
  }

  std::filesystem::path rgbd_;
};

TEST_F(Rgbd, TheHandBeforeAFaceMatchesItsMasks) {
  constexpr int kFrames = 8;
  Pipeline pipeline(
      hands("hand_before_face", "%02d.png", 1, "calibration-rect=<140,105,40,40> threshold=0.05") +
      pictures("hand_before_face/masks/%02d.png", 1) + "appsink name=truth sync=false wait-on-eos=false");
  ASSERT_EQ(pipeline.run(), "");
  double mean_iou = 0;
  for (int frame = 0; frame < kFrames; ++frame) {
    const Picture mask = pipeline.pull_picture("out");
    const Picture truth = pipeline.pull_picture("truth");
    double both = 0;
    double either = 0;
    for (int y = 0; y < mask.height(); ++y) {
      for (int x = 0; x < mask.width(); ++x) {
        both += mask.is_set(x, y) && truth.is_set(x, y);
        either += mask.is_set(x, y) || truth.is_set(x, y);
      }
    }
    mean_iou += both / either / kFrames;
  }
  RecordProperty("mean_iou", std::to_string(mean_iou));
  EXPECT_GE(mean_iou, 0.85);
}

// The face and much of the wall have the hand's colour. The boxes are model-labelled.
TEST_F(Rgbd, InAnOfficeTheHandIsAlone) {
  for (const auto& [first, hand] :
       {std::pair(0, Box{201, 88, 105, 103}), std::pair(3, Box{198, 68, 104, 106})}) {
    Pipeline pipeline(hands("office", "%d.png", first, ""));
    ASSERT_EQ(pipeline.run(), "");
    const Box found = region_metas(gst_sample_get_buffer(pipeline.pull("out").get())).at(0).box;
    constexpr int kTolerance = 12;
    EXPECT_NEAR(found.x, hand.x, kTolerance);
    EXPECT_NEAR(found.y, hand.y, kTolerance);
    EXPECT_NEAR(found.width, hand.width, kTolerance);
    EXPECT_NEAR(found.height, hand.height, kTolerance);
  }
}

}  // namespace
}  // namespace test
