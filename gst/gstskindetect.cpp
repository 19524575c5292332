/**
 * SECTION:element-skindetect
 * @title: skindetect
 *
 * Finds skin in video, and draws it as a mask, a probability, an overlay, a cutout or an alpha channel.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 v4l2src ! skindetect output=overlay ! videoconvert ! autovideosink
 * ]|
 */

// This file is the GObject shell: each callback hands over to gstskin::Filter.
#include "gstskindetect.h"

#include <gst/video/gstvideofilter.h>

#include "caps.h"
#include "filter.h"
#include "shell.h"

using gstskin::Filter;
using gstskin::Owned;

struct GstSkindetect {
  GstVideoFilter parent;
  Filter* state;
};

struct GstSkindetectClass {
  GstVideoFilterClass parent;
};

using GstSkinsegment = GstSkindetect;
using GstSkinsegmentClass = GstSkindetectClass;

G_DEFINE_TYPE_WITH_CODE(GstSkindetect, gst_skindetect, GST_TYPE_VIDEO_FILTER,
                        G_IMPLEMENT_INTERFACE(GST_TYPE_PRESET, nullptr))
G_DEFINE_TYPE(GstSkinsegment, gst_skinsegment, gst_skindetect_get_type())

namespace {

using Shell = gstskin::Shell<GstSkindetect>;

GstBaseTransformClass* parent_class() {
  return GST_BASE_TRANSFORM_CLASS(gst_skindetect_parent_class);
}

gboolean start(GstBaseTransform* element) {
  return Shell::or_error(element, [](Filter& filter) { filter.start(); });
}

gboolean stop(GstBaseTransform* element) {
  return Shell::or_error(element, [](Filter& filter) { filter.stop(); });
}

GstCaps* transform_caps(GstBaseTransform* element, GstPadDirection direction, GstCaps* caps,
                        GstCaps* wanted) {
  Owned<GstCaps> result(gst_caps_new_empty());
  Shell::or_error(element, [&](Filter& filter) { result = filter.transform_caps(direction, caps); });
  return wanted ? gst_caps_intersect_full(wanted, result.get(), GST_CAPS_INTERSECT_FIRST) : result.release();
}

// The base class only ever fixates the source pad's caps.
GstCaps* fixate_caps(GstBaseTransform* element, GstPadDirection /*direction*/, GstCaps* input,
                     GstCaps* allowed) {
  const Owned<GstCaps> consumed(allowed);
  Owned<GstCaps> result(gst_caps_new_empty());
  Shell::or_error(element, [&](Filter& filter) { result = filter.fixate_output_caps(input, allowed); });
  return result.release();
}

gboolean set_caps(GstBaseTransform* element, GstCaps* input, GstCaps* output) {
  return Shell::or_error(element, [&](Filter& filter) { filter.set_caps(input, output); });
}

// Called ahead of each place where the base class may negotiate.
void follow_output_property(GstBaseTransform* element, const GstCaps* input) {
  if (input) Shell::or_warning(element, [&](Filter& filter) { filter.follow_output_property(input); });
}

Owned<GstCaps> input_caps(GstBaseTransform* element) {
  return Owned<GstCaps>(gst_pad_get_current_caps(element->sinkpad));
}

gboolean sink_event(GstBaseTransform* element, GstEvent* event) {
  switch (GST_EVENT_TYPE(event)) {
    case GST_EVENT_CAPS: {
      GstCaps* caps = nullptr;
      gst_event_parse_caps(event, &caps);
      follow_output_property(element, caps);
      break;
    }
    // Not DISCONT: frames dropped for QoS set it too, and the scene goes on.
    case GST_EVENT_FLUSH_STOP:
    case GST_EVENT_SEGMENT:
    case GST_EVENT_STREAM_START:
      Shell::or_error(element, [](Filter& filter) { filter.restart(); });
      break;
    default:
      break;
  }
  return parent_class()->sink_event(element, event);
}

gboolean query(GstBaseTransform* element, GstPadDirection direction, GstQuery* query) {
  if (direction == GST_PAD_SINK && GST_QUERY_TYPE(query) == GST_QUERY_ALLOCATION) {
    follow_output_property(element, input_caps(element).get());
  }
  if (!parent_class()->query(element, direction, query)) return FALSE;
  // A converter placed for the stock element must go on converting, or its rules would give other masks.
  if (direction == GST_PAD_SINK && GST_QUERY_TYPE(query) == GST_QUERY_CAPS &&
      Shell::state_of(element).uses_stock_rule()) {
    gstskin::insist_on_rgb(element->sinkpad, query);
  }
  return TRUE;
}

void before_transform(GstBaseTransform* element, GstBuffer* buffer) {
  gstskin::sync_controlled_properties(GST_ELEMENT(element), element->segment, buffer);
  follow_output_property(element, input_caps(element).get());
}

gboolean transform_meta(GstBaseTransform* element, GstBuffer* /*output*/, GstMeta* meta, GstBuffer* input) {
  return Shell::state_of(element).keeps_meta(meta, input);
}

// Metas need a writable buffer. The copy shares the input's memory.
GstFlowReturn prepare_output_buffer(GstBaseTransform* element, GstBuffer* input, GstBuffer** output) {
  if (gst_base_transform_is_passthrough(element) && !gst_buffer_is_writable(input) &&
      Shell::state_of(element).attaches_metas()) {
    *output = gst_buffer_copy(input);
    return *output ? GST_FLOW_OK : GST_FLOW_ERROR;
  }
  return parent_class()->prepare_output_buffer(element, input, output);
}

// In place of GstVideoFilter's, which pushes an undrawn buffer when mapping fails, and ignores crop metas.
GstFlowReturn transform(GstBaseTransform* element, GstBuffer* input, GstBuffer* output) {
  if (gstskin::is_empty_gap(input)) return GST_BASE_TRANSFORM_FLOW_DROPPED;
  return Shell::or_error(element, [&](Filter& filter) { filter.process(input, output); }) ? GST_FLOW_OK
                                                                                          : GST_FLOW_ERROR;
}

// Reached in passthrough alone, and only reads the pixels.
GstFlowReturn transform_ip(GstBaseTransform* element, GstBuffer* buffer) {
  return transform(element, buffer, nullptr);
}

void add_pad_template(GstElementClass* element_class, const char* name, GstPadDirection direction) {
  gst_element_class_add_pad_template(
      element_class,
      gst_pad_template_new(name, direction, GST_PAD_ALWAYS, gstskin::template_caps(direction).get()));
}

}  // namespace

static void gst_skindetect_class_init(GstSkindetectClass* klass) {
  Shell::install(G_OBJECT_CLASS(klass));

  GstElementClass* element_class = GST_ELEMENT_CLASS(klass);
  gst_element_class_set_static_metadata(element_class, "Skin detector", "Filter/Effect/Analyzer/Video",
                                        "Finds skin by its colour and context", "The gst-skindetect authors");
  add_pad_template(element_class, "sink", GST_PAD_SINK);
  add_pad_template(element_class, "src", GST_PAD_SRC);

  GstBaseTransformClass* transform_class = GST_BASE_TRANSFORM_CLASS(klass);
  transform_class->start = start;
  transform_class->stop = stop;
  transform_class->transform_caps = transform_caps;
  transform_class->fixate_caps = fixate_caps;
  transform_class->set_caps = set_caps;
  transform_class->sink_event = sink_event;
  transform_class->query = query;
  transform_class->before_transform = before_transform;
  transform_class->prepare_output_buffer = prepare_output_buffer;
  transform_class->transform_meta = transform_meta;
  transform_class->transform = transform;
  transform_class->transform_ip = transform_ip;
}

static void gst_skindetect_init(GstSkindetect* self) {
  self->state = new Filter(GST_BASE_TRANSFORM(self));
}

static void gst_skinsegment_class_init(GstSkinsegmentClass* /*klass*/) {}

static void gst_skinsegment_init(GstSkinsegment* /*self*/) {}
