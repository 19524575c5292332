// Ownership of one reference to a GStreamer object.
#pragma once

#include <gst/gst.h>

#include <memory>

namespace gstskin {

struct Unref {
  void operator()(GstBuffer* buffer) const { gst_buffer_unref(buffer); }
  void operator()(GstCaps* caps) const { gst_caps_unref(caps); }
  void operator()(GstEvent* event) const { gst_event_unref(event); }
  void operator()(GstBufferPool* pool) const { gst_object_unref(pool); }
};

template <class T>
using Owned = std::unique_ptr<T, Unref>;

}  // namespace gstskin
