// Tells applications what was found, through metas and bus messages. Both elements do it alike.
#pragma once

#include <gst/gst.h>

#include "pool.h"
#include "property.h"
#include "regions/region.h"
#include "util/bit_mask.h"

namespace gstskin {

inline constexpr int kMostRegions = 1024;
inline constexpr int kMostDeltaQp = 51;

inline constexpr Label kMinRegionArea{"min-region-area", "Minimum region area",
                                      "Ignore regions smaller than this fraction of the frame"};
inline constexpr Label kPostMessages{"post-messages", "Post messages",
                                     "Post a message with the regions of each frame"};
inline constexpr Label kDeltaQp{"delta-qp", "Delta QP",
                                "Ask msdk and vaapi encoders to change the quantiser in regions (0: do not)"};

// What is attached to a buffer.
struct Annotation {
  const std::vector<skin::Region>& regions;
  const skin::BitMask& mask;
  skin::RegionType mask_type;  // what the mask shows
  skin::Point origin;          // of the picture in the buffer, since a crop meta moves it
  int delta_qp;
};

// `buffer` is writable. A face that it already has a meta for gets no second one. A mask that goes into a
// meta is drawn in a buffer from `masks`.
void attach_metas(GstBuffer* buffer, const Annotation& annotation, FramePool& masks);

// Hold no lock: a bus handler may set properties.
void post_findings(GstElement* element, const GstSegment& segment, const GstBuffer* buffer,
                   const skin::Findings& findings);

const char* name_of(skin::RegionType type);

}  // namespace gstskin
