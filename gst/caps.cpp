#include "caps.h"

#include <gst/video/video.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>
#include <vector>

namespace gstskin {
namespace {

using Formats = std::vector<GstVideoFormat>;

constexpr std::array kInputFormats = {
    GST_VIDEO_FORMAT_I420, GST_VIDEO_FORMAT_YV12, GST_VIDEO_FORMAT_NV12,      GST_VIDEO_FORMAT_NV21,
    GST_VIDEO_FORMAT_Y42B, GST_VIDEO_FORMAT_Y444, GST_VIDEO_FORMAT_YUY2,      GST_VIDEO_FORMAT_UYVY,
    GST_VIDEO_FORMAT_AYUV, GST_VIDEO_FORMAT_A420, GST_VIDEO_FORMAT_I420_10LE, GST_VIDEO_FORMAT_P010_10LE,
    GST_VIDEO_FORMAT_RGB,  GST_VIDEO_FORMAT_BGR,  GST_VIDEO_FORMAT_RGBx,      GST_VIDEO_FORMAT_BGRx,
    GST_VIDEO_FORMAT_xRGB, GST_VIDEO_FORMAT_xBGR, GST_VIDEO_FORMAT_RGBA,      GST_VIDEO_FORMAT_BGRA,
    GST_VIDEO_FORMAT_ARGB, GST_VIDEO_FORMAT_ABGR,
};

// The formats with alpha that hold the same kind of colour as `input`, nearest layout first.
Formats alpha_formats(GstVideoFormat input) {
  const GstVideoFormatInfo* from = gst_video_format_get_info(input);
  Formats formats = GST_VIDEO_FORMAT_INFO_IS_YUV(from)
                        ? Formats{GST_VIDEO_FORMAT_A420, GST_VIDEO_FORMAT_AYUV}
                        : Formats{GST_VIDEO_FORMAT_RGBA, GST_VIDEO_FORMAT_BGRA, GST_VIDEO_FORMAT_ARGB,
                                  GST_VIDEO_FORMAT_ABGR};
  std::ranges::stable_sort(formats, std::greater(), [&](GstVideoFormat format) {
    const GstVideoFormatInfo* to = gst_video_format_get_info(format);
    return std::pair(to->h_sub[1] == from->h_sub[1], to->poffset[0] == from->poffset[0]);
  });
  return formats;
}

bool admits(const GstStructure* structure, GstVideoFormat format) {
  const Owned<GstCaps> wanted(gst_caps_new_simple("video/x-raw", "format", G_TYPE_STRING,
                                                  gst_video_format_to_string(format), nullptr));
  return gst_structure_can_intersect(structure, gst_caps_get_structure(wanted.get(), 0));
}

// Adds structure `index` of `from` to `to`, in another format.
void add_in_format(Owned<GstCaps>& to, const GstCaps* from, guint index, GstVideoFormat format) {
  GstCaps* changed = gst_caps_copy_nth(from, index);
  gst_caps_set_simple(changed, "format", G_TYPE_STRING, gst_video_format_to_string(format), nullptr);
  to.reset(gst_caps_merge(to.release(), changed));
}

Owned<GstCaps> across_alpha(GstPadDirection direction, const GstCaps* caps) {
  Owned<GstCaps> result(gst_caps_new_empty());
  for (guint i = 0; i < gst_caps_get_size(caps); ++i) {
    for (const GstVideoFormat input : kInputFormats) {
      for (const GstVideoFormat output : alpha_formats(input)) {
        const auto [here, there] =
            direction == GST_PAD_SINK ? std::pair(input, output) : std::pair(output, input);
        if (admits(gst_caps_get_structure(caps, i), here)) add_in_format(result, caps, i, there);
      }
    }
  }
  return result;
}

// Grey has nothing to do with the input's colours. With no colorimetry it is full range, as we draw it.
Owned<GstCaps> across_grey(GstPadDirection direction, const GstCaps* caps) {
  Owned<GstCaps> result(gst_caps_new_empty());
  for (guint i = 0; i < gst_caps_get_size(caps); ++i) {
    if (direction == GST_PAD_SRC && !admits(gst_caps_get_structure(caps, i), GST_VIDEO_FORMAT_GRAY8))
      continue;
    GstCaps* other = gst_caps_copy_nth(caps, i);
    gst_structure_remove_fields(gst_caps_get_structure(other, 0), "format", "colorimetry", "chroma-site",
                                nullptr);
    if (direction == GST_PAD_SINK) gst_caps_set_simple(other, "format", G_TYPE_STRING, "GRAY8", nullptr);
    gst_caps_append(result.get(), other);
  }
  return result;
}

}  // namespace

Owned<GstCaps> template_caps(GstPadDirection direction) {
  Formats formats(kInputFormats.begin(), kInputFormats.end());
  if (direction == GST_PAD_SRC) formats.push_back(GST_VIDEO_FORMAT_GRAY8);
  GstCaps* frames = gst_video_make_raw_caps(formats.data(), formats.size());
  GstCaps* fields = gst_video_make_raw_caps_with_features(
      formats.data(), formats.size(), gst_caps_features_from_string(GST_CAPS_FEATURE_FORMAT_INTERLACED));
  gst_caps_set_simple(fields, "interlace-mode", G_TYPE_STRING, "alternate", nullptr);
  return Owned<GstCaps>(gst_caps_merge(frames, fields));
}

Owned<GstCaps> opposite_caps(GstPadDirection direction, const GstCaps* caps, skin::Output output) {
  if (output == skin::Output::kAlpha && !gst_caps_is_any(caps)) return across_alpha(direction, caps);
  Owned<GstCaps> result(gst_caps_copy(caps));
  if (output == skin::Output::kMask || output == skin::Output::kProbability) {
    result.reset(gst_caps_merge(result.release(), across_grey(direction, caps).release()));
  }
  return result;
}

Owned<GstCaps> best_output_caps(const GstCaps* input, const GstCaps* allowed, skin::Output output) {
  // Each candidate is fixed already. Intersecting would pick up fields that the input never claimed.
  const Owned<GstCaps> candidates = opposite_caps(GST_PAD_SINK, input, output);
  for (guint i = 0; i < gst_caps_get_size(candidates.get()); ++i) {
    Owned<GstCaps> candidate(gst_caps_copy_nth(candidates.get(), i));
    if (gst_caps_can_intersect(candidate.get(), allowed)) return candidate;
  }
  // With no peer, the base class allows the input's caps alone. A peer gets to refuse this.
  return Owned<GstCaps>(gst_caps_copy_nth(candidates.get(), 0));
}

void insist_on_rgb(GstPad* sink, GstQuery* answered) {
  GstCaps* answer = nullptr;
  gst_query_parse_caps_result(answered, &answer);
  const Owned<GstCaps> rgb(gst_caps_from_string("video/x-raw,format=RGB"));
  const Owned<GstCaps> narrowed(gst_caps_intersect(answer, rgb.get()));
  if (gst_caps_is_empty(narrowed.get())) return;
  // A stream that is running in another format must be able to go on.
  const Owned<GstCaps> current(gst_pad_get_current_caps(sink));
  if (current && !gst_caps_can_intersect(current.get(), rgb.get())) return;
  const Owned<GstCaps> supplied(gst_pad_peer_query_caps(sink, nullptr));
  if (!gst_caps_is_any(supplied.get()) && gst_caps_can_intersect(supplied.get(), narrowed.get())) {
    gst_query_set_caps_result(answered, narrowed.get());
  }
}

}  // namespace gstskin
