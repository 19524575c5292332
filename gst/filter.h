#pragma once

#include <gst/base/gstbasetransform.h>

#include <mutex>
#include <optional>

#include "classifier_slot.h"
#include "detector.h"
#include "mapped_frame.h"
#include "owned.h"
#include "pool.h"
#include "properties.h"

namespace gstskin {

// All the state of one element. Failures are thrown, for the callbacks in gstskindetect.cpp to post.
//
// Lock order: the sink pad's stream lock, setter_mutex_, the slot's locks, mutex_. The last is held only to
// copy values. None of ours is held while calling GStreamer, and the object lock is not used.
class Filter {
 public:
  explicit Filter(GstBaseTransform* element) : element_(element) {}

  static const std::vector<Property>& property_table() { return gstskin::property_table(); }

  // From any thread.
  void get_property(const Property& property, GValue* value) const;
  void set_property(const Property& property, const GValue* value);
  [[nodiscard]] Owned<GstCaps> transform_caps(GstPadDirection direction, const GstCaps* caps) const;
  [[nodiscard]] bool uses_stock_rule() const;

  // While no data flows.
  void start();
  void stop();

  // Under the stream lock.
  void follow_output_property(const GstCaps* input);
  [[nodiscard]] Owned<GstCaps> fixate_output_caps(const GstCaps* input, const GstCaps* allowed) const;
  void set_caps(const GstCaps* input, const GstCaps* output);
  [[nodiscard]] bool keeps_meta(const GstMeta* meta, GstBuffer* input) const;
  [[nodiscard]] bool attaches_metas() const;
  void process(GstBuffer* input, GstBuffer* output);  // no output in passthrough
  void restart() { detector_.restart(); }

 private:
  struct Outputs {
    skin::Output wanted;
    std::optional<skin::Output> in_use;
  };

  skin::Findings detect(GstBuffer* input, GstBuffer* output, const skin::Settings& settings,
                        const skin::Hints& hints);
  [[nodiscard]] Outputs outputs() const;
  [[nodiscard]] bool downstream_takes(const GstCaps* input, skin::Output output) const;
  void use_output(skin::Output output);
  void forget_output();
  void withdraw_output(skin::Output refused);

  GstBaseTransform* element_;

  std::mutex setter_mutex_;  // so that the slot hears of changes in the order they were made
  ClassifierSlot classifier_;

  mutable std::mutex mutex_;  // guards this group
  Properties properties_;
  std::optional<skin::Rect> pending_sample_;
  // What the caps and the pool are for. It follows properties_.output between frames, on the streaming
  // thread.
  std::optional<skin::Output> output_in_use_;

  // Guarded by the stream lock.
  VideoFormat input_format_;
  VideoFormat output_format_;
  skin::Detector detector_;
  FramePool meta_masks_;
};

}  // namespace gstskin
