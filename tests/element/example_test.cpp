#include <gtest/gtest.h>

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

}  // namespace
}  // namespace test
