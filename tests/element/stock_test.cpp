// Living beside the element of the same name in gst-plugins-bad.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "harness.h"
#include "pipeline.h"
#include "plugin_config.h"

namespace test {
namespace {

namespace fs = std::filesystem;

class StockRules : public testing::TestWithParam<std::tuple<const char*, bool>> {};

TEST_P(StockRules, MatchBitForBit) {
  register_stock_element();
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

TEST(StockPipelines, MayNameAMethodInAnyWay) {
  register_stock_element();
  for (const std::string method : {"0", "1", "hsv", "rgb", "\"Classic HSV thresholding\"",
                                   "\"Normalised-RGB colorspace thresholding\""}) {
    EXPECT_EQ(Harness("skinsegment method=" + method).value_of("method"),
              Harness("stockskindetect method=" + method).value_of("method"));
  }
}

TEST(StockPipelines, GiveTheSameMaskFromYuvThroughAConverter) {
  register_stock_element();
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

// Fresh processes, with a registry of their own and links to just the two plugins.
class Registry : public testing::Test {
 protected:
  void install(const std::string& directory, const fs::path& plugin) const {
    fs::create_directory(scratch_ / directory);
    fs::create_symlink(plugin, scratch_ / directory / plugin.filename());
  }
  void install_ours(const std::string& directory) const { install(directory, PLUGIN_PATH); }
  void install_stock(const std::string& directory) const { install(directory, kStockPlugin); }

  // The plugin that provides an element. GStreamer scans the directory "first" before "second".
  [[nodiscard]] std::string owner(const char* element) const {
    const auto [found, details] =
        run_command("env -i G_DEBUG=fatal-warnings GST_PLUGIN_PATH=" + in_quotes(scratch_ / "first") +
                    " GST_PLUGIN_SYSTEM_PATH=" + in_quotes(scratch_ / "second") + " GST_REGISTRY=" +
                    in_quotes(scratch_ / "registry") + " " + in_quotes(GST_INSPECT_PATH) + " " + element);
    if (!found) return "none";
    return details.find("libgstskindetect.so") != std::string::npos ? "ours" : "stock";
  }

  void expect_ours_cold_and_warm() const {
    for (const char* element : {"skindetect", "skindetect", "skinsegment"}) EXPECT_EQ(owner(element), "ours");
    EXPECT_EQ(owner("edgedetect"), "stock");
  }

  inline static const fs::path kStockPlugin = fs::path(SYSTEM_PLUGINS_DIR) / "libgstopencv.so";
  const Scratch scratch_;
};

TEST_F(Registry, OursWinsWhenScannedFirst) {
  install_ours("first");
  install_stock("second");
  expect_ours_cold_and_warm();
}

TEST_F(Registry, OursWinsWhenScannedLast) {
  install_stock("first");
  install_ours("second");
  expect_ours_cold_and_warm();
}

TEST_F(Registry, OursWinsWhenInstalledLater) {
  install_stock("second");
  ASSERT_EQ(owner("skindetect"), "stock");
  install_ours("first");
  expect_ours_cold_and_warm();
}

TEST_F(Registry, OursWinsWhenTheStockOneIsInstalledLater) {
  install_ours("first");
  ASSERT_EQ(owner("skindetect"), "ours");
  install_stock("second");
  expect_ours_cold_and_warm();
}

TEST(Name, StaysOursOnceTheStockPluginIsLoaded) {
  register_stock_element();
  EXPECT_STREQ(gst_plugin_feature_get_plugin_name(
                   GST_PLUGIN_FEATURE(gst_element_get_factory(launch("skindetect").get()))),
               "skindetect");
}

#endif

}  // namespace
}  // namespace test
