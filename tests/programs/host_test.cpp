// The plugin together with other programs.
#include <gtest/gtest.h>

#include "harness.h"
#include "pipeline.h"

namespace test {
namespace {

TEST(TrainedModel, OneExamplePictureCutsOutItsSkin) {
  const Scratch scratch;
  const std::string model = in_quotes(scratch / "face.skinmodel");
  ASSERT_TRUE(run_command(MODEL_TOOL_PATH " train --example " PORTRAIT_PATH
                                          " --rect 190,80,70,80 --hsv-range 170,20,60,25,255,255 -o " +
                          model)
                  .succeeded);
  Pipeline pipeline(
      "filesrc location=" PORTRAIT_PATH " ! pngdec ! skindetect model=" + model +
      " method=backproject superpixels=slico output=cutout ! videoconvert ! video/x-raw,format=GRAY8"
      " ! appsink name=out sync=false wait-on-eos=false");
  ASSERT_EQ(pipeline.run(), "");
  const Picture cutout = pipeline.pull_picture("out");
  const auto bright_share = [&](int left, int top, int side) {
    double bright = 0;
    for (int i = 0; i < side * side; ++i) bright += cutout.is_set(left + i % side, top + i / side);
    return bright / (side * side);
  };
  EXPECT_GT(bright_share(200, 105, 30), 0.7) << "her cheek";
  EXPECT_EQ(bright_share(310, 10, 30), 0) << "the pale wall";
}

TEST(ForeignHost, GetsAnErrorAndDoesNotCrash) {
  const Finished host = run_command(PYTHON_PATH " '" SOURCE_DIR "/tests/programs/foreign_host.py'");
  EXPECT_TRUE(host.succeeded);
  EXPECT_EQ(host.printed, "refused\nwithout OpenCV\n");
}

TEST(ForeignHost, KeepsAStockElementThatItMadeFirst) {
  if (!register_stock_element()) GTEST_SKIP() << "the stock element is not installed";
  const Finished host = run_command(PYTHON_PATH " '" SOURCE_DIR "/tests/programs/stock_first.py'");
  EXPECT_TRUE(host.succeeded);
  EXPECT_EQ(host.printed, "opencv\n");
}

}  // namespace
}  // namespace test
