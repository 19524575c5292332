#include "harness.h"

#include <stdexcept>

#include "pipeline.h"

namespace test {
namespace {

constexpr GstClockTime kFrameDuration = GST_SECOND / 25;

bool push_segment(GstHarness* harness) {
  GstSegment segment;
  gst_segment_init(&segment, GST_FORMAT_TIME);
  return gst_harness_push_event(harness, gst_event_new_segment(&segment));
}

}  // namespace

Harness::Harness(const std::string& description, const std::string& accepted_caps)
    : harness_(gst_harness_new_with_element(launch(description).get(), "sink", "src"), gst_harness_teardown) {
  gst_element_set_bus(element(), bus_.get());
  gst_harness_set_sink_caps_str(get(), accepted_caps.c_str());
}

// Unread messages hold the element, which holds the bus.
Harness::~Harness() {
  gst_bus_set_flushing(bus_.get(), TRUE);
}

void Harness::set(const char* property, const std::string& value) const {
  gst_util_set_object_arg(G_OBJECT(element()), property, value.c_str());
}

std::string Harness::value_of(GstElement* element, const char* property) {
  GValue value = G_VALUE_INIT;
  g_object_get_property(G_OBJECT(element), property, &value);
  char* serialized = gst_value_serialize(&value);
  std::string text = serialized ? take_string(serialized) : "NULL";
  g_value_unset(&value);
  return text;
}

GstFlowReturn Harness::push(const std::string& caps, Owned<GstBuffer> buffer) {
  if (caps != caps_) {
    gst_harness_push_event(get(),
                           gst_event_new_caps(Owned<GstCaps>(gst_caps_from_string(caps.c_str())).get()));
    if (caps_.empty()) push_segment(get());
    caps_ = caps;
  }
  if (!GST_BUFFER_PTS_IS_VALID(buffer.get())) GST_BUFFER_PTS(buffer.get()) = frames_ * kFrameDuration;
  ++frames_;
  return gst_harness_push(get(), buffer.release());
}

Owned<GstBuffer> Harness::pull() const {
  Owned<GstBuffer> buffer(gst_harness_try_pull(get()));
  if (!buffer) throw std::runtime_error("no buffer came out");
  return buffer;
}

Picture Harness::process(const std::string& caps, Owned<GstBuffer> buffer) {
  const GstFlowReturn flow = push(caps, std::move(buffer));
  if (flow != GST_FLOW_OK) {
    const std::vector<std::string> errors = posted(GST_MESSAGE_ERROR);
    throw std::runtime_error(caps + ": " + (errors.empty() ? gst_flow_get_name(flow) : errors.front()));
  }
  return {Owned<GstCaps>(gst_pad_get_current_caps(harness_->sinkpad)).get(), pull().get()};
}

void Harness::flush() const {
  gst_harness_push_event(get(), gst_event_new_flush_start());
  gst_harness_push_event(get(), gst_event_new_flush_stop(TRUE));
  push_segment(get());
}

std::vector<std::string> Harness::posted(GstMessageType type) const {
  std::vector<std::string> texts;
  while (const Owned<GstMessage> message = next_message(type)) {
    texts.push_back(text_of(message.get()));
  }
  return texts;
}

Owned<GstMessage> Harness::next_message(GstMessageType type) const {
  return Owned<GstMessage>(gst_bus_pop_filtered(bus_.get(), type));
}

}  // namespace test
