#include <gmock/gmock.h>

#include "findings.h"
#include "harness.h"

namespace test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr Box kLarge{20, 10, 60, 50};
constexpr Box kSmall{110, 70, 20, 30};
const std::string kSkinRegions = kByColor + " regions=skin post-messages=true";

Picture two_patches(int shift = 0) {
  return {video_caps("RGB", 160, 120), [=](int x, int y) {
            return kLarge.contains(x - shift, y) || kSmall.contains(x - shift, y) ? kSkin : kBlue;
          }};
}

std::vector<Reported> metas_for(Harness& harness, const std::string& caps, Owned<GstBuffer> buffer) {
  EXPECT_EQ(harness.push(caps, std::move(buffer)), GST_FLOW_OK);
  return region_metas(harness.pull().get());
}

std::vector<Reported> metas_for(const std::string& element) {
  Harness harness(element);
  return metas_for(harness, two_patches().caps(), two_patches().to_buffer());
}

TEST(Regions, AreInMetasAndTheMessageAlike) {
  for (const char* output : {"mask", "overlay", "passthrough"}) {
    SCOPED_TRACE(output);
    Harness harness(kSkinRegions + " output=" + output);
    Owned<GstBuffer> buffer = two_patches().to_buffer();
    std::tie(buffer->pts, buffer->duration) = std::tuple(11, 13);
    const std::vector<Reported> metas = metas_for(harness, two_patches().caps(), std::move(buffer));
    ASSERT_THAT(boxes(metas), ElementsAre(kLarge, kSmall));
    EXPECT_EQ(metas[0].type, "skin");
    EXPECT_EQ(metas[0].fields.at("area"), 60 * 50);
    EXPECT_GT(metas[0].fields.at("confidence"), 0.5);

    const Owned<GstMessage> message = harness.next_message(GST_MESSAGE_ELEMENT);
    ASSERT_EQ(regions_in(message.get()), metas);
    const auto field = [&](const char* name) {
      return gst_structure_get_value(gst_message_get_structure(message.get()), name);
    };
    for (const char* time : {"timestamp", "stream-time", "running-time"})
      EXPECT_EQ(g_value_get_uint64(field(time)), 11U);
    EXPECT_EQ(g_value_get_uint64(field("duration")), 13U);
    EXPECT_DOUBLE_EQ(g_value_get_double(field("skin-ratio")), (60 * 50 + 20 * 30) / (160.0 * 120));
  }
}

TEST(Regions, AreLimitedInAreaAndNumber) {
  EXPECT_THAT(boxes(metas_for(kSkinRegions + " max-regions=1")), ElementsAre(kLarge));
  EXPECT_THAT(boxes(metas_for(kSkinRegions + " min-region-area=0.05")), ElementsAre(kLarge));
  EXPECT_THAT(metas_for(kByColor), IsEmpty());
}

TEST(Regions, AMessageComesOnlyIfAskedForAndEvenIfEmpty) {
  Harness harness(kByColor);
  harness.process(two_patches());
  EXPECT_EQ(harness.next_message(GST_MESSAGE_ELEMENT), nullptr);
  harness.set("post-messages", "true");
  harness.process(two_patches());
  EXPECT_THAT(regions_in(harness.next_message(GST_MESSAGE_ELEMENT).get()), IsEmpty());
}

TEST(Regions, KeepTheirIdsAsTheyMove) {
  Harness harness(kSkinRegions);
  for (const int shift : {0, 8, 16}) {
    const Picture input = two_patches(shift);
    const std::vector<Reported> metas = metas_for(harness, input.caps(), input.to_buffer());
    EXPECT_EQ(metas.at(0).fields.at("id"), 1);
    EXPECT_EQ(metas.at(1).fields.at("id"), 2);
  }
}

TEST(Regions, CarryDeltaQpUnlessItIsZero) {
  EXPECT_FALSE(metas_for(kSkinRegions).at(0).fields.contains("roi/msdk.delta-qp"));
  const Reported region = metas_for(kSkinRegions + " delta-qp=-7").at(0);
  EXPECT_EQ(region.fields.at("roi/msdk.delta-qp"), -7);
  EXPECT_EQ(region.fields.at("roi/vaapi.delta-qp"), -7);
}

TEST(Regions, CanBeDrawn) {
  const Picture plain = Harness(kSkinRegions + " output=overlay").process(two_patches());
  const Picture boxed = Harness(kSkinRegions + " output=overlay show-regions=true").process(two_patches());
  EXPECT_NE(boxed.at(1, kLarge.x, 30), plain.at(1, kLarge.x, 30));
  EXPECT_EQ(boxed.at(1, kLarge.x + 20, 30), plain.at(1, kLarge.x + 20, 30));
}

TEST(Regions, AreDrawnOpaqueWithAlpha) {
  const Picture corner(video_caps("RGB", 64, 64),
                       [](int x, int y) { return x < 20 || y < 20 ? kSkin : kBlue; });
  const Picture boxed = Harness(kSkinRegions + " output=alpha show-regions=true").process(corner);
  EXPECT_EQ(boxed.at(3, 63, 63), 255);
  EXPECT_EQ(boxed.at(3, 50, 50), 0);
}

TEST(Regions, PassthroughSharesThePixelsOfASharedBuffer) {
  const Owned<GstBuffer> shared = two_patches().to_buffer();
  Harness harness(kSkinRegions + " output=passthrough");
  ASSERT_EQ(harness.push(two_patches().caps(), Owned<GstBuffer>(gst_buffer_ref(shared.get()))), GST_FLOW_OK);
  const Owned<GstBuffer> out = harness.pull();
  EXPECT_EQ(gst_buffer_peek_memory(out.get(), 0), gst_buffer_peek_memory(shared.get(), 0));
  EXPECT_THAT(boxes(region_metas(out.get())), ElementsAre(kLarge, kSmall));
  EXPECT_THAT(region_metas(shared.get()), IsEmpty());
}

TEST(Regions, AnUpstreamFaceIsInTheMessageAndGetsNoSecondMeta) {
  for (const char* output : {"mask", "passthrough"}) {
    Owned<GstBuffer> buffer = two_patches().to_buffer();
    gst_buffer_add_video_region_of_interest_meta(buffer.get(), "face", 100, 60, 80, 50);
    Harness harness(kByColor + " regions=hands post-messages=true output=" + output);
    const auto faces = [](std::vector<Reported> regions) {
      std::erase_if(regions, [](const Reported& region) { return region.type != "face"; });
      return boxes(regions);
    };
    EXPECT_THAT(faces(metas_for(harness, two_patches().caps(), std::move(buffer))),
                ElementsAre(Box{100, 60, 80, 50}));
    EXPECT_THAT(faces(regions_in(harness.next_message(GST_MESSAGE_ELEMENT).get())),
                ElementsAre(Box{100, 60, 60, 50}));
  }
}

TEST(Regions, MetasCountFromTheCornerOfTheirBufferAndMessagesFromThePictures) {
  constexpr Box kCropped{10, 6, 60, 50};
  for (const bool passthrough : {false, true}) {
    Owned<GstBuffer> buffer = two_patches().to_buffer(6);
    GstVideoCropMeta* crop = gst_buffer_add_video_crop_meta(buffer.get());
    std::tie(crop->x, crop->y, crop->width, crop->height) = std::tuple(10, 4, 90, 60);
    gst_buffer_add_video_region_of_interest_meta(buffer.get(), "upstream", 20, 10, 60, 50);
    Harness harness(kSkinRegions + (passthrough ? " output=passthrough" : ""));
    const Box expected = passthrough ? kLarge : kCropped;
    EXPECT_THAT(boxes(metas_for(harness, video_caps("RGB", 90, 60), std::move(buffer))),
                ElementsAre(expected, expected));
    EXPECT_THAT(boxes(regions_in(harness.next_message(GST_MESSAGE_ELEMENT).get())), ElementsAre(kCropped));
  }
}

}  // namespace
}  // namespace test
