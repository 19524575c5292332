#include "metas.h"

#include <algorithm>
#include <utility>

namespace gstskin {

std::vector<skin::Rect> upstream_faces(GstBuffer* buffer) {
  static const GQuark face = g_quark_from_static_string("face");
  const auto bounded = [](guint value) { return static_cast<int>(std::min<guint>(value, kMaxCoordinate)); };
  std::vector<skin::Rect> faces;
  gpointer cursor = nullptr;
  while (const GstMeta* meta =
             gst_buffer_iterate_meta_filtered(buffer, &cursor, GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE)) {
    const auto* region = reinterpret_cast<const GstVideoRegionOfInterestMeta*>(meta);
    if (region->roi_type == face) {
      faces.push_back({bounded(region->x), bounded(region->y), bounded(region->w), bounded(region->h)});
    }
  }
  return faces;
}

const GstVideoCropMeta* picture_crop(GstBuffer* buffer, const GstVideoInfo& info) {
  const GstVideoCropMeta* crop = gst_buffer_get_video_crop_meta(buffer);
  const bool is_picture =
      crop && std::cmp_equal(crop->width, info.width) && std::cmp_equal(crop->height, info.height);
  return is_picture ? crop : nullptr;
}

bool holds_for_output(const GstMeta* meta, GstBuffer* input, const GstVideoInfo& info) {
  const GType api = meta->info->api;
  if (api == GST_VIDEO_CROP_META_API_TYPE) return !picture_crop(input, info);
  const auto tagged = [&](const char* tag) {
    return gst_meta_api_type_has_tag(api, g_quark_from_static_string(tag));
  };
  return !tagged(GST_META_TAG_VIDEO_COLORSPACE_STR) && !tagged(GST_META_TAG_MEMORY_REFERENCE_STR);
}

}  // namespace gstskin
