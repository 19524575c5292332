// From caps and buffers to the library's view of a frame.
#pragma once

#include <gst/video/video.h>

#include <memory>

#include "view/frame.h"

namespace gstskin {

// Fixed caps, as GStreamer and as the library describe them.
struct VideoFormat {
  GstVideoInfo info{};
  skin::PixelFormat pixels;
};

// Throws StreamError for caps that are not video, are too large, or are high dynamic range.
VideoFormat parse_video_format(const GstCaps* caps);

// Stands for a time with no picture.
inline bool is_empty_gap(GstBuffer* buffer) {
  return GST_BUFFER_FLAG_IS_SET(buffer, GST_BUFFER_FLAG_GAP) && gst_buffer_get_size(buffer) == 0;
}

// A buffer's picture, mapped for as long as this lives.
class MappedFrame {
 public:
  // Throws StreamError if the buffer cannot be mapped, or does not hold the whole picture.
  MappedFrame(GstBuffer* buffer, const VideoFormat& format, GstMapFlags access);
  MappedFrame(const MappedFrame&) = delete;
  MappedFrame& operator=(const MappedFrame&) = delete;

  [[nodiscard]] const skin::Frame& view() const { return view_; }

 private:
  GstVideoFrame frame_{};
  std::unique_ptr<GstVideoFrame, decltype(&gst_video_frame_unmap)> mapping_{nullptr, gst_video_frame_unmap};
  skin::Frame view_;
};

}  // namespace gstskin
