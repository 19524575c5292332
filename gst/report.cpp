#include "report.h"

#include <algorithm>

#include "analytics.h"
#include "metas.h"
#include "plugin_config.h"

namespace gstskin {
namespace {

constexpr const char* kName = "skindetect";

GstStructure* describe(const skin::Region& region, const char* name) {
  GstStructure* fields = gst_structure_new_empty(name);
  const auto add = [fields](const char* field, guint value) {
    gst_structure_set(fields, field, G_TYPE_UINT, value, nullptr);
  };
  add("x", region.box.x);
  add("y", region.box.y);
  add("width", region.box.width);
  add("height", region.box.height);
  add("area", region.area);
  add("id", region.id);
  gst_structure_set(fields, "confidence", G_TYPE_DOUBLE, region.confidence, nullptr);
  if (region.type == skin::RegionType::kHand) {
    add("palm-x", region.palm.x);
    add("palm-y", region.palm.y);
  }
  return fields;
}

skin::Region moved(skin::Region region, skin::Point by) {
  region.box.x += by.x;
  region.box.y += by.y;
  region.palm = {region.palm.x + by.x, region.palm.y + by.y};
  return region;
}

void attach_region(GstBuffer* buffer, const skin::Region& region, int delta_qp) {
  const auto [x, y, width, height] = region.box;
  GstVideoRegionOfInterestMeta* meta =
      gst_buffer_add_video_region_of_interest_meta(buffer, name_of(region.type), x, y, width, height);
  meta->id = static_cast<int>(region.id);
  gst_video_region_of_interest_meta_add_param(meta, describe(region, kName));
  if (delta_qp == 0) return;
  for (const char* encoder : {"roi/msdk", "roi/vaapi"}) {
    gst_video_region_of_interest_meta_add_param(
        meta, gst_structure_new(encoder, "delta-qp", G_TYPE_INT, delta_qp, nullptr));
  }
}

}  // namespace

void attach_metas(GstBuffer* buffer, const Annotation& annotation, [[maybe_unused]] FramePool& masks) {
  const std::vector<skin::Rect> known_faces = upstream_faces(buffer, {});
  for (const skin::Region& found : annotation.regions) {
    const skin::Region region = moved(found, annotation.origin);
    // Upstream's boxes may reach outside the frame, and ours are cut to it.
    const auto covers = [&](const skin::Rect& face) { return (face & region.box) == region.box; };
    if (region.type == skin::RegionType::kFace && std::ranges::any_of(known_faces, covers)) continue;
    attach_region(buffer, region, annotation.delta_qp);
#ifdef HAVE_ANALYTICS
    attach_detection(buffer, region);
#endif
  }
#ifdef HAVE_ANALYTICS
  attach_segmentation(buffer, annotation, masks);
#endif
}

void post_findings(GstElement* element, const GstSegment& segment, const GstBuffer* buffer,
                   const skin::Findings& findings) {
  const GstClockTime time = GST_BUFFER_PTS(buffer);
  const auto converted = [&](auto convert) -> GstClockTime {
    return segment.format == GST_FORMAT_TIME ? convert(&segment, GST_FORMAT_TIME, time) : GST_CLOCK_TIME_NONE;
  };
  GstStructure* fields =
      gst_structure_new(kName,                                                                  //
                        "timestamp", G_TYPE_UINT64, time,                                       //
                        "stream-time", G_TYPE_UINT64, converted(gst_segment_to_stream_time),    //
                        "running-time", G_TYPE_UINT64, converted(gst_segment_to_running_time),  //
                        "duration", G_TYPE_UINT64, GST_BUFFER_DURATION(buffer),                 //
                        "skin-ratio", G_TYPE_DOUBLE, findings.skin_ratio, nullptr);

  GValue list = G_VALUE_INIT;
  gst_value_list_init(&list, findings.regions.size());
  for (const skin::Region& region : findings.regions) {
    GValue item = G_VALUE_INIT;
    g_value_take_boxed(g_value_init(&item, GST_TYPE_STRUCTURE), describe(region, name_of(region.type)));
    gst_value_list_append_and_take_value(&list, &item);
  }
  gst_structure_take_value(fields, "regions", &list);
  gst_element_post_message(element, gst_message_new_element(GST_OBJECT(element), fields));
}

const char* name_of(skin::RegionType type) {
  if (type == skin::RegionType::kSkin) return "skin";
  return type == skin::RegionType::kHand ? "hand" : "face";
}

}  // namespace gstskin
