// What the metas on a buffer say, and which of them still hold for a picture drawn from it.
#pragma once

#include <gst/video/video.h>

#include <vector>

#include "view/frame.h"

namespace gstskin {

// Beyond any frame, and small enough that adding coordinates cannot overflow.
inline constexpr int kMaxCoordinate = 1 << 20;

// Metas count from the corner of the buffer, and these from `origin`.
std::vector<skin::Rect> upstream_faces(GstBuffer* buffer, skin::Point origin);

void copy_faces(GstBuffer* from, GstBuffer* to);

// The crop meta, if it says where the picture that the caps describe lies in a larger buffer. Any other
// crop is a request to the sink, and is passed on.
const GstVideoCropMeta* picture_crop(GstBuffer* buffer, const GstVideoInfo& info);

// Where the picture starts in the buffer.
skin::Point picture_origin(GstBuffer* buffer, const GstVideoInfo& info);

bool holds_for_output(const GstMeta* meta, GstBuffer* input, const GstVideoInfo& info);

// For a buffer that was drawn from the picture at `origin` in another, and has that one's metas.
void rebase_regions(GstBuffer* buffer, skin::Point origin);

}  // namespace gstskin
