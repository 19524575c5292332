#pragma once

#include <gst/base/gstaggregator.h>

#include <optional>

#include "mapped_frame.h"
#include "owned.h"

namespace gstskin {

// The buffer at the head of a pad's queue, if any. Those outside the segment are dropped on the way.
struct Head {
  explicit Head(GstAggregatorPad* pad);

  // The base class turns a gap event into an empty buffer.
  [[nodiscard]] bool is_gap() const { return is_empty_gap(buffer.get()); }

  Owned<GstBuffer> buffer;
  GstClockTime time = GST_CLOCK_TIME_NONE;  // running time
};

// Of a buffer if it says, or else of a frame, or else 0.
GstClockTime duration_of(const GstBuffer* buffer, const GstVideoInfo& info);

// Pairs each mask with the depth frame nearest to it in running time. For the source pad's thread.
class DepthQueue {
 public:
  struct Frame {
    Owned<GstBuffer> buffer;  // null: there is no depth for that time
    VideoFormat format;
    GstClockTime time = GST_CLOCK_TIME_NONE;
  };

  explicit DepthQueue(GstAggregatorPad* pad) : pad_(pad) {}

  void set_format(const VideoFormat& format) { format_ = format; }
  void forget() { previous_ = {}; }

  // How long after a mask's time its depth frame may start.
  [[nodiscard]] GstClockTime latency() const { return duration_of(nullptr, format_.info) / 2; }

  // Empty if a nearer frame may yet come, and either `can_wait` or the queue is catching up. Frames with no
  // time are paired in order.
  std::optional<Frame> frame_for(GstClockTime time, GstClockTime mask_duration, bool can_wait);
  [[nodiscard]] uint64_t frames_popped() const { return frames_popped_; }

 private:
  [[nodiscard]] bool is_spent_by(const Head& head, GstClockTime time) const;
  void pop(Head head);

  GstAggregatorPad* pad_;
  VideoFormat format_;
  Frame previous_;  // the last to leave the queue
  uint64_t frames_popped_ = 0;
};

}  // namespace gstskin
