// Pools of video buffers, so that no frame is allocated while playing.
#pragma once

#include <gst/video/video.h>

#include "owned.h"

namespace gstskin {

// Its buffers are unpadded and have a video meta.
class FramePool {
 public:
  FramePool() = default;
  FramePool(const FramePool&) = delete;
  FramePool& operator=(const FramePool&) = delete;
  ~FramePool() { close(); }

  // Starts a new pool if the format or size differs from the last call's.
  [[nodiscard]] Owned<GstBuffer> acquire(const GstVideoInfo& info);
  void close();

 private:
  Owned<GstBufferPool> pool_;
  GstVideoInfo info_{};
};

}  // namespace gstskin
