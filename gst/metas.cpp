#include "metas.h"

#include <algorithm>
#include <utility>

namespace gstskin {
namespace {

int bounded(guint value) {
  return static_cast<int>(std::min<guint>(value, kMaxCoordinate));
}

bool is_face(const GstVideoRegionOfInterestMeta& region) {
  static const GQuark face = g_quark_from_static_string("face");
  return region.roi_type == face;
}

template <class Visit>
void for_each_region(GstBuffer* buffer, const Visit& visit) {
  gpointer cursor = nullptr;
  while (GstMeta* meta =
             gst_buffer_iterate_meta_filtered(buffer, &cursor, GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE)) {
    visit(*reinterpret_cast<GstVideoRegionOfInterestMeta*>(meta));
  }
}

}  // namespace

std::vector<skin::Rect> upstream_faces(GstBuffer* buffer, skin::Point origin) {
  std::vector<skin::Rect> faces;
  for_each_region(buffer, [&](const GstVideoRegionOfInterestMeta& region) {
    if (!is_face(region)) return;
    faces.push_back(
        {bounded(region.x) - origin.x, bounded(region.y) - origin.y, bounded(region.w), bounded(region.h)});
  });
  return faces;
}

void copy_faces(GstBuffer* from, GstBuffer* to) {
  GstMetaTransformCopy whole{FALSE, 0, static_cast<gsize>(-1)};
  for_each_region(from, [&](GstVideoRegionOfInterestMeta& region) {
    if (!is_face(region)) return;
    region.meta.info->transform_func(to, &region.meta, from, g_quark_from_static_string("gst-copy"), &whole);
  });
}

const GstVideoCropMeta* picture_crop(GstBuffer* buffer, const GstVideoInfo& info) {
  const GstVideoCropMeta* crop = gst_buffer_get_video_crop_meta(buffer);
  const bool is_picture =
      crop && std::cmp_equal(crop->width, info.width) && std::cmp_equal(crop->height, info.height);
  return is_picture ? crop : nullptr;
}

skin::Point picture_origin(GstBuffer* buffer, const GstVideoInfo& info) {
  const GstVideoCropMeta* crop = picture_crop(buffer, info);
  return crop ? skin::Point{bounded(crop->x), bounded(crop->y)} : skin::Point{};
}

bool holds_for_output(const GstMeta* meta, GstBuffer* input, const GstVideoInfo& info) {
  const GType api = meta->info->api;
  if (api == GST_VIDEO_CROP_META_API_TYPE) return !picture_crop(input, info);
  const auto tagged = [&](const char* tag) {
    return gst_meta_api_type_has_tag(api, g_quark_from_static_string(tag));
  };
  return !tagged(GST_META_TAG_VIDEO_COLORSPACE_STR) && !tagged(GST_META_TAG_MEMORY_REFERENCE_STR);
}

void rebase_regions(GstBuffer* buffer, skin::Point origin) {
  const auto rebase = [](guint& start, guint& length, guint by) {
    const guint cut_off = by - std::min(start, by);
    start -= by - cut_off;
    length -= std::min(length, cut_off);
  };
  for_each_region(buffer, [&](GstVideoRegionOfInterestMeta& region) {
    rebase(region.x, region.w, origin.x);
    rebase(region.y, region.h, origin.y);
  });
}

}  // namespace gstskin
