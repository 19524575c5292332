#include "mapped_frame.h"

#include <algorithm>
#include <utility>

#include "errors.h"
#include "metas.h"
#include "view/limits.h"

namespace gstskin {
namespace {

// GstVideoInfo may replace partly unknown colorimetry, such as JPEG's 1:0:0:0, with a default that has
// another range. So what the caps state comes first.
skin::Colorimetry parse_colorimetry(const GstCaps* caps, const GstVideoInfo& info) {
  GstVideoColorimetry stated{};
  gst_video_colorimetry_from_string(&stated,
                                    gst_structure_get_string(gst_caps_get_structure(caps, 0), "colorimetry"));
  if (stated.transfer == GST_VIDEO_TRANSFER_SMPTE2084 || stated.transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67) {
    throw StreamError("HDR video (PQ or HLG) is not supported: tone-map it to SDR first");
  }
  if (GST_VIDEO_INFO_IS_GRAY(&info)) return skin::kGrey.colorimetry;
  if (GST_VIDEO_INFO_IS_RGB(&info)) return {};

  skin::Colorimetry colorimetry{.yuv = true, .full_range = stated.range == GST_VIDEO_COLOR_RANGE_0_255};
  if (!gst_video_color_matrix_get_Kr_Kb(info.colorimetry.matrix, &colorimetry.kr, &colorimetry.kb)) {
    throw StreamError("The video's colour matrix is unknown");
  }
  return colorimetry;
}

// GStreamer 1.22 puts P010's V at byte 1, in the middle of U.
int sample_offset(const GstVideoFormatInfo& layout, int component) {
  return GST_ROUND_UP_N(static_cast<int>(layout.poffset[component]),
                        static_cast<int>(layout.depth[0] + 7) / 8);
}

// Mapping checks a buffer's size only when it has no video meta.
bool holds_all_planes(const GstVideoFrame& frame) {
  if (!frame.meta) return true;
  const GstVideoFormatInfo& layout = *frame.info.finfo;
  for (int c = 0; c < static_cast<int>(layout.n_components); ++c) {
    const guint plane = layout.plane[c];
    const GstMapInfo& memory = frame.map[plane];
    if (!memory.data) continue;  // a meta with its own map function need not say what it mapped
    const ptrdiff_t stride = frame.info.stride[plane];
    const ptrdiff_t row_bytes = ptrdiff_t{GST_VIDEO_FRAME_COMP_WIDTH(&frame, c)} * layout.pixel_stride[c];
    const ptrdiff_t first_row = static_cast<const uint8_t*>(frame.data[plane]) - memory.data;
    const ptrdiff_t last_row = first_row + stride * (GST_VIDEO_FRAME_COMP_HEIGHT(&frame, c) - 1);
    if (std::min(first_row, last_row) < 0 ||
        std::max(first_row, last_row) + row_bytes > static_cast<ptrdiff_t>(memory.size)) {
      return false;
    }
  }
  return true;
}

// Mapping would raise a critical otherwise.
bool meta_fits(GstBuffer* buffer, const GstVideoInfo& info) {
  const GstVideoMeta* meta = gst_buffer_get_video_meta(buffer);
  return !meta || (meta->format == info.finfo->format && meta->n_planes == info.finfo->n_planes &&
                   std::cmp_greater_equal(meta->width, info.width) &&
                   std::cmp_greater_equal(meta->height, info.height));
}

bool lies_inside(const GstVideoCropMeta& crop, const GstVideoFrame& frame) {
  return int64_t{crop.x} + crop.width <= frame.info.width &&
         int64_t{crop.y} + crop.height <= frame.info.height;
}

}  // namespace

VideoFormat parse_video_format(const GstCaps* caps) {
  VideoFormat format;
  if (!gst_video_info_from_caps(&format.info, caps)) throw StreamError("The caps do not describe raw video");
  if (const auto problem = skin::problem_with({format.info.width, format.info.height}))
    throw StreamError(*problem);
  const GstVideoFormatInfo& layout = *format.info.finfo;
  format.pixels = {.colorimetry = parse_colorimetry(caps, format.info),
                   .depth = static_cast<int>(layout.depth[0]),
                   .shift = static_cast<int>(layout.shift[0]),
                   .count = static_cast<int>(layout.n_components)};
  for (int c = 0; c < format.pixels.count; ++c) {
    format.pixels.components[c] = {.plane = static_cast<int>(layout.plane[c]),
                                   .offset = sample_offset(layout, c),
                                   .step = layout.pixel_stride[c],
                                   .x_shift = static_cast<int>(layout.w_sub[c]),
                                   .y_shift = static_cast<int>(layout.h_sub[c])};
  }
  return format;
}

MappedFrame::MappedFrame(GstBuffer* buffer, const VideoFormat& format, GstMapFlags access)
    : view_{.format = format.pixels, .size = {format.info.width, GST_VIDEO_INFO_FIELD_HEIGHT(&format.info)}} {
  if (!meta_fits(buffer, format.info)) throw StreamError("A buffer's video meta contradicts its caps");
  // A second reference would make the buffer read-only.
  const auto flags = static_cast<GstMapFlags>(access | int{GST_VIDEO_FRAME_MAP_FLAG_NO_REF});
  if (!gst_video_frame_map(&frame_, &format.info, buffer, flags)) {
    throw StreamError("A buffer cannot be mapped, or is too short for its caps");
  }
  mapping_.reset(&frame_);
  if (!holds_all_planes(frame_)) throw StreamError("A buffer is too short for its video meta");

  ptrdiff_t left = 0;
  ptrdiff_t top = 0;
  if (const GstVideoCropMeta* crop = picture_crop(buffer, format.info)) {
    if (!lies_inside(*crop, frame_)) throw StreamError("A buffer's crop meta reaches outside it");
    left = crop->x;
    top = format.info.interlace_mode == GST_VIDEO_INTERLACE_MODE_ALTERNATE ? crop->y / 2 : crop->y;
  }
  // Where components share a plane the last one wins, so packed 4:2:2 starts on a whole pair.
  for (int c = 0; c < view_.format.count; ++c) {
    const skin::Component& component = view_.format.components[c];
    const int plane = component.plane;
    view_.strides[plane] = GST_VIDEO_FRAME_PLANE_STRIDE(&frame_, plane);
    view_.planes[plane] = static_cast<uint8_t*>(frame_.data[plane]) +
                          (top >> component.y_shift) * view_.strides[plane] +
                          (left >> component.x_shift) * component.step;
  }
}

}  // namespace gstskin
