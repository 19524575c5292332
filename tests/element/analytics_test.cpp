// The linter reads this file even where it is not built.
#if __has_include(<gst/analytics/analytics.h>)
#define GST_USE_UNSTABLE_API
#include <gst/analytics/analytics.h>
#include <gtest/gtest.h>

#include "findings.h"
#include "harness.h"
#include "pipeline.h"

namespace test {
namespace {

constexpr Box kPatch{20, 10, 60, 50};

class Analytics : public testing::Test {
 protected:
  void SetUp() override {
    const Picture input(video_caps("RGB", 161, 120),
                        [](int x, int y) { return kPatch.contains(x, y) ? kSkin : kBlue; });
    ASSERT_EQ(harness_.push(input.caps(), input.to_buffer()), GST_FLOW_OK);
    buffer_ = harness_.pull();
    relations_ = gst_buffer_get_analytics_relation_meta(buffer_.get());
    ASSERT_NE(relations_, nullptr);
  }

  bool find(GstAnalyticsMtdType type, GstAnalyticsMtd* found) const {
    gpointer cursor = nullptr;
    return gst_analytics_relation_meta_iterate(relations_, &cursor, type, found);
  }

  Harness harness_{kByColor + " regions=skin output=passthrough"};
  Owned<GstBuffer> buffer_;
  GstAnalyticsRelationMeta* relations_ = nullptr;
};

TEST_F(Analytics, ARegionIsADetection) {
  GstAnalyticsODMtd detection;
  ASSERT_TRUE(find(gst_analytics_od_mtd_get_mtd_type(), &detection));
  Box box{};
  float confidence = 0;
  gst_analytics_od_mtd_get_location(&detection, &box.x, &box.y, &box.width, &box.height, &confidence);
  EXPECT_EQ(box, kPatch);
  EXPECT_GT(confidence, 0.5);
  EXPECT_STREQ(g_quark_to_string(gst_analytics_od_mtd_get_obj_type(&detection)), "skin");
}

TEST(ObjectDetectionOverlay, DrawsOurRegions) {
  g_autoptr(GstElementFactory) overlay = gst_element_factory_find("objectdetectionoverlay");
  if (!overlay) GTEST_SKIP() << "objectdetectionoverlay is not installed";
  const auto drawn = [](const std::string& regions) {
    Pipeline pipeline(
        "filesrc location=" PORTRAIT_PATH
        " ! pngdec ! videoconvert ! video/x-raw,format=BGRx ! skinsegment output=passthrough regions=" +
        regions + " ! objectdetectionoverlay ! appsink name=out sync=false wait-on-eos=false");
    EXPECT_EQ(pipeline.run(), "");
    return pipeline.pull_picture("out");
  };
  EXPECT_FALSE(drawn("hands") == drawn("none"));
}

#if GST_CHECK_VERSION(1, 26, 0)
TEST_F(Analytics, TheMaskIsASegmentationWithNamedClasses) {
  GstAnalyticsSegmentationMtd segmentation;
  ASSERT_TRUE(find(gst_analytics_segmentation_mtd_get_mtd_type(), &segmentation));
  const Owned<GstBuffer> buffer(
      gst_analytics_segmentation_mtd_get_mask(&segmentation, nullptr, nullptr, nullptr, nullptr));
  const Picture ids(Owned<GstCaps>(gst_caps_from_string(video_caps("GRAY8", 161, 120).c_str())).get(),
                    buffer.get());
  for (int y = 0; y < ids.height(); ++y) {
    for (int x = 0; x < ids.width(); ++x) ASSERT_EQ(ids.at(0, x, y), kPatch.contains(x, y) ? 1 : 0);
  }
  GstAnalyticsClsMtd classes;
  ASSERT_TRUE(gst_analytics_relation_meta_get_direct_related(
      relations_, segmentation.id, GST_ANALYTICS_REL_TYPE_N_TO_N, gst_analytics_cls_mtd_get_mtd_type(),
      nullptr, &classes));
  EXPECT_STREQ(g_quark_to_string(gst_analytics_cls_mtd_get_quark(&classes, 1)), "skin");
}
#endif

}  // namespace
}  // namespace test
#endif
