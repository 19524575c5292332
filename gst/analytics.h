// The analytics metas. Built only where GStreamer has that library, which is from 1.24.
#pragma once

#include "report.h"

namespace gstskin {

void attach_detection(GstBuffer* buffer, const skin::Region& region);

// Does nothing before GStreamer 1.26.
void attach_segmentation(GstBuffer* buffer, const Annotation& annotation, FramePool& masks);

}  // namespace gstskin
