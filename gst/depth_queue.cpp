#include "depth_queue.h"

#include <algorithm>
#include <utility>

namespace gstskin {
namespace {

// A hand has moved on by then, so depth that is further off than this, and its own duration, is of no use.
constexpr GstClockTime kStale = 100 * GST_MSECOND;

GstClockTime distance(const DepthQueue::Frame& frame, GstClockTime time) {
  if (!frame.buffer || !GST_CLOCK_TIME_IS_VALID(frame.time)) return GST_CLOCK_TIME_NONE;
  return std::max(frame.time, time) - std::min(frame.time, time);
}

DepthQueue::Frame share(const DepthQueue::Frame& frame) {
  return {Owned<GstBuffer>(frame.buffer ? gst_buffer_ref(frame.buffer.get()) : nullptr), frame.format,
          frame.time};
}

}  // namespace

Head::Head(GstAggregatorPad* pad) {
  const GstSegment& segment = pad->segment;
  for (; buffer.reset(gst_aggregator_pad_peek_buffer(pad)), buffer; gst_aggregator_pad_drop_buffer(pad)) {
    guint64 start = GST_BUFFER_PTS(buffer.get());
    if (segment.format != GST_FORMAT_TIME || !GST_CLOCK_TIME_IS_VALID(start)) return;
    guint64 stop =
        start + (GST_BUFFER_DURATION_IS_VALID(buffer.get()) ? GST_BUFFER_DURATION(buffer.get()) : 0);
    if (gst_segment_clip(&segment, GST_FORMAT_TIME, start, stop, &start, &stop)) {
      time = gst_segment_to_running_time(&segment, GST_FORMAT_TIME, segment.rate > 0 ? start : stop);
      return;
    }
  }
}

GstClockTime duration_of(const GstBuffer* buffer, const GstVideoInfo& info) {
  if (buffer && GST_BUFFER_DURATION_IS_VALID(buffer)) return GST_BUFFER_DURATION(buffer);
  return info.fps_n > 0 ? gst_util_uint64_scale_int(GST_SECOND, info.fps_d, info.fps_n) : 0;
}

std::optional<DepthQueue::Frame> DepthQueue::frame_for(GstClockTime time, GstClockTime mask_duration,
                                                       bool can_wait) {
  Head head(pad_);
  if (head.buffer && !(GST_CLOCK_TIME_IS_VALID(time) && GST_CLOCK_TIME_IS_VALID(head.time))) {
    forget();
    pop(std::move(head));
    return share(previous_);
  }
  for (; head.buffer && is_spent_by(head, time); head = Head(pad_)) {
    pop(std::move(head));
    can_wait = true;
  }
  if (!head.buffer && can_wait && !gst_aggregator_pad_is_eos(pad_)) return std::nullopt;

  Frame best = share(previous_);
  if (head.buffer) {
    Frame next{Owned<GstBuffer>(gst_buffer_ref(head.buffer.get())), format_, head.time};
    if (!head.is_gap() && distance(next, time) <= distance(best, time)) best = std::move(next);
    // The base class waits for a buffer on each pad, so the head stays if the next mask will want it too.
    if (is_spent_by(head, time + std::max<GstClockTime>(mask_duration, 1))) pop(std::move(head));
  }
  if (distance(best, time) > kStale + duration_of(best.buffer.get(), best.format.info)) return Frame{};
  return best;
}

// Whether what follows `head` may suit `time` better.
bool DepthQueue::is_spent_by(const Head& head, GstClockTime time) const {
  if (!GST_CLOCK_TIME_IS_VALID(head.time)) return true;
  const GstClockTime duration = duration_of(head.buffer.get(), format_.info);
  return head.time + (head.is_gap() ? std::max<GstClockTime>(duration, 1) - 1 : duration / 2) < time;
}

void DepthQueue::pop(Head head) {
  if (!head.is_gap()) previous_ = {std::move(head.buffer), format_, head.time};
  gst_aggregator_pad_drop_buffer(pad_);
  ++frames_popped_;
}

}  // namespace gstskin
