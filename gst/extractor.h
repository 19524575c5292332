#pragma once

#include <gst/base/gstaggregator.h>

#include <mutex>
#include <vector>

#include "depth/hand_extractor.h"
#include "depth_queue.h"
#include "pool.h"
#include "property.h"

namespace gstskin {

// All the state of one handextract. Failures are thrown, for the callbacks in gsthandextract.cpp to post.
// mutex_ is held only to copy values.
class Extractor {
 public:
  struct Properties : skin::DepthSettings {
    bool post_messages = false;
    int delta_qp = 0;
  };
  using Property = PropertyOf<Properties>;

  static const std::vector<Property>& property_table();

  Extractor(GstAggregator* element, GstAggregatorPad* mask_pad, GstAggregatorPad* depth_pad)
      : element_(element), mask_pad_(mask_pad), depth_(depth_pad) {}

  // From any thread.
  void get_property(const Property& property, GValue* value) const;
  void set_property(const Property& property, const GValue* value);
  [[nodiscard]] bool is_mask_pad(const GstAggregatorPad* pad) const { return pad == mask_pad_; }

  // While no data flows.
  void flush();
  void stop();

  // On the source pad's thread.
  void set_caps(const GstAggregatorPad* pad, GstCaps* caps);
  void set_mask_segment(const GstSegment& segment);
  [[nodiscard]] GstClockTime next_time() const;
  GstFlowReturn aggregate(bool timeout);

 private:
  void let_depth_catch_up();
  [[nodiscard]] Properties properties() const;
  skin::Findings extract(GstBuffer* mask, const DepthQueue::Frame& depth, const Properties& properties);
  Owned<GstBuffer> draw(GstBuffer* mask, const skin::Findings& findings, int delta_qp);
  Owned<GstBuffer> start_output(GstBuffer* mask);
  GstFlowReturn fill_gap(GstBuffer* gap);

  GstAggregator* element_;
  GstAggregatorPad* mask_pad_;

  mutable std::mutex mutex_;
  Properties properties_;

  std::optional<VideoFormat> mask_format_;
  DepthQueue depth_;
  GstClockTime catch_up_time_ = 0;  // no mask times out before one of this time would
  skin::HandExtractor hands_;
  FramePool outputs_;
  FramePool meta_masks_;
};

}  // namespace gstskin
