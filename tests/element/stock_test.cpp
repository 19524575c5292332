// Living beside the element of the same name in gst-plugins-bad.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "harness.h"
#include "pipeline.h"
#include "plugin_config.h"

namespace test {
namespace {

class Stock : public testing::Test {
 protected:
  void SetUp() override {
    if (!register_stock_element()) GTEST_SKIP() << "the stock element is not installed";
  }
};

class StockRules : public Stock, public testing::WithParamInterface<std::tuple<const char*, bool>> {};

TEST_P(StockRules, MatchBitForBit) {
  const auto [method, postprocess] = GetParam();
  const std::string properties =
      std::string(" method=") + method + " postprocess=" + (postprocess ? "true" : "false");
  Harness stock("stockskindetect" + properties);
  Harness ours("skinsegment" + properties);

  // Blocks of 4 x 4 outlast the erosions, so they try the rules on the whole colour cube.
  std::vector<Rgb> palette(256 * 256);
  std::mt19937 random(1);
  for (Rgb& color : palette) std::ranges::generate(color, [&] { return random() % 256; });
  const Scene blocks = [&](int x, int y) { return palette[y / 4 * 256 + x / 4]; };

  // The stock element misreads padded rows, so widths are multiples of 4.
  double share_found = 0;
  for (const Picture& input : {Picture(video_caps("RGB", 512, 512), portrait()),
                               {video_caps("RGB", 1024, 1024), blocks},
                               {video_caps("RGB", 68, 35), face()},
                               {video_caps("RGB", 4, 1), face()}}) {
    const Picture mask = ours.process(input);
    EXPECT_EQ(mask, stock.process(input));
    share_found += mask.share_set();
  }
  EXPECT_GT(share_found, 0.01);
}

INSTANTIATE_TEST_SUITE_P(, StockRules, testing::Combine(testing::Values("hsv", "rgb"), testing::Bool()));

TEST_F(Stock, PipelinesMayNameAMethodInAnyWay) {
  for (const std::string method : {"0", "1", "hsv", "rgb", "\"Classic HSV thresholding\"",
                                   "\"Normalised-RGB colorspace thresholding\""}) {
    EXPECT_EQ(Harness("skinsegment method=" + method).value_of("method"),
              Harness("stockskindetect method=" + method).value_of("method"));
  }
}

TEST_F(Stock, PipelinesGiveTheSameMaskFromYuvThroughAConverter) {
  const auto mask_from = [](const std::string& element) {
    Pipeline pipeline("filesrc location=" PORTRAIT_PATH
                      " ! pngdec ! videoconvert ! video/x-raw,format=I420 ! videoconvert ! " +
                      element +
                      " method=hsv ! videoconvert ! video/x-raw,format=RGB ! appsink name=out sync=false "
                      "wait-on-eos=false");
    EXPECT_EQ(pipeline.run(), "");
    return pipeline.pull_picture("out");
  };
  const Picture ours = mask_from("skinsegment");
  EXPECT_GT(ours.share_set(), 0.01);
  EXPECT_TRUE(ours == mask_from("stockskindetect"));
}

#ifdef CLAIM_NAME

TEST_F(Stock, TheNameStaysOursOnceTheStockPluginIsLoaded) {
  EXPECT_STREQ(gst_plugin_feature_get_plugin_name(
                   GST_PLUGIN_FEATURE(gst_element_get_factory(launch("skindetect").get()))),
               "skindetect");
}

#endif

}  // namespace
}  // namespace test
