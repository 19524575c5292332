#include "analytics.h"

// The linter reads this file even where it is not built.
#if __has_include(<gst/analytics/analytics.h>)
#define GST_USE_UNSTABLE_API
#include <gst/analytics/analytics.h>

#include <array>

#include "mapped_frame.h"
#include "util/mask_bytes.h"

namespace gstskin {
namespace {

GstAnalyticsRelationMeta* relations_of(GstBuffer* buffer) {
  GstAnalyticsRelationMeta* meta = gst_buffer_get_analytics_relation_meta(buffer);
  return meta ? meta : gst_buffer_add_analytics_relation_meta(buffer);
}

GQuark label_of(skin::RegionType type) {
  return g_quark_from_static_string(name_of(type));
}

}  // namespace

void attach_detection(GstBuffer* buffer, const skin::Region& region) {
  const auto [x, y, width, height] = region.box;
  GstAnalyticsODMtd detection;
  gst_analytics_relation_meta_add_od_mtd(relations_of(buffer), label_of(region.type), x, y, width, height,
                                         static_cast<float>(region.confidence), &detection);
}

#if GST_CHECK_VERSION(1, 26, 0)
namespace {

// A sample is the id of its region: 0 for the background, and 1 for what the mask shows.
Owned<GstBuffer> draw_ids(const skin::BitMask& mask, FramePool& masks) {
  VideoFormat format{.pixels = skin::kGrey};
  gst_video_info_set_format(&format.info, GST_VIDEO_FORMAT_GRAY8, mask.size().width, mask.size().height);
  Owned<GstBuffer> ids = masks.acquire(format.info);
  skin::unpack_mask(mask, 1, MappedFrame(ids.get(), format, GST_MAP_WRITE).view());
  return ids;
}

}  // namespace

void attach_segmentation(GstBuffer* buffer, const Annotation& annotation, FramePool& masks) {
  std::array<guint, 2> ids{0, 1};
  const auto [width, height] = annotation.mask.size();
  GstAnalyticsRelationMeta* relations = relations_of(buffer);
  GstAnalyticsSegmentationMtd segmentation;
  if (!gst_analytics_relation_meta_add_segmentation_mtd(
          relations, draw_ids(annotation.mask, masks).release(), GST_SEGMENTATION_TYPE_SEMANTIC, ids.size(),
          ids.data(), annotation.origin.x, annotation.origin.y, width, height, &segmentation)) {
    return;
  }

  // A classification names the regions, one for one.
  std::array labels{g_quark_from_static_string("background"), label_of(annotation.mask_type)};
  std::array confidences{1.F, 1.F};
  GstAnalyticsClsMtd classes;
  if (gst_analytics_relation_meta_add_cls_mtd(relations, labels.size(), confidences.data(), labels.data(),
                                              &classes)) {
    gst_analytics_relation_meta_set_relation(relations, GST_ANALYTICS_REL_TYPE_N_TO_N, segmentation.id,
                                             classes.id);
  }
}
#else
void attach_segmentation(GstBuffer* /*buffer*/, const Annotation& /*annotation*/, FramePool& /*masks*/) {}
#endif

}  // namespace gstskin
#endif
