/**
 * SECTION:element-handextract
 * @title: handextract
 *
 * Keeps the parts of a skin mask that a depth stream shows to be nearest the camera.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 handextract name=hands ! videoconvert ! autovideosink \
 *   v4l2src device=/dev/video0 ! skindetect ! queue ! hands.mask \
 *   v4l2src device=/dev/video2 ! queue ! hands.depth
 * ]|
 */

// This file is the GObject shell: each callback hands over to gstskin::Extractor.
#include "gsthandextract.h"

#include "extractor.h"
#include "shell.h"

using gstskin::Extractor;
using gstskin::Owned;

struct GstHandextract {
  GstAggregator parent;
  Extractor* state;
};

struct GstHandextractClass {
  GstAggregatorClass parent;
};

G_DEFINE_TYPE(GstHandextract, gst_handextract, GST_TYPE_AGGREGATOR)

namespace {

using Shell = gstskin::Shell<GstHandextract>;

GstAggregatorClass* parent_class() {
  return GST_AGGREGATOR_CLASS(gst_handextract_parent_class);
}

gboolean stop(GstAggregator* element) {
  Shell::state_of(element).stop();
  return TRUE;
}

GstFlowReturn flush(GstAggregator* element) {
  Shell::state_of(element).flush();
  return GST_FLOW_OK;
}

gboolean sink_event(GstAggregator* element, GstAggregatorPad* pad, GstEvent* event) {
  Owned<GstEvent> owned(event);
  const bool on_mask = Shell::state_of(element).is_mask_pad(pad);
  if (GST_EVENT_TYPE(event) == GST_EVENT_CAPS) {
    GstCaps* caps = nullptr;
    gst_event_parse_caps(event, &caps);
    return Shell::or_error(element, [&](Extractor& extractor) { extractor.set_caps(pad, caps); });
  }
  if (GST_EVENT_TYPE(event) == GST_EVENT_SEGMENT && on_mask) {
    const GstSegment* segment = nullptr;
    gst_event_parse_segment(event, &segment);
    Shell::state_of(element).set_mask_segment(*segment);
  }
  if (GST_EVENT_TYPE(event) == GST_EVENT_SEGMENT_DONE && !on_mask) return TRUE;
  return parent_class()->sink_event(element, pad, owned.release());
}

gboolean sink_query(GstAggregator* element, GstAggregatorPad* pad, GstQuery* query) {
  if (GST_QUERY_TYPE(query) == GST_QUERY_CAPS && Shell::state_of(element).is_mask_pad(pad)) {
    return gst_pad_proxy_query_caps(GST_PAD(pad), query);
  }
  if (GST_QUERY_TYPE(query) == GST_QUERY_ALLOCATION) {
    gst_query_add_allocation_meta(query, GST_VIDEO_META_API_TYPE, nullptr);
    return TRUE;
  }
  return parent_class()->sink_query(element, pad, query);
}

// The base class passes seeks on, but says that it cannot.
gboolean src_query(GstAggregator* element, GstQuery* query) {
  if (GST_QUERY_TYPE(query) == GST_QUERY_SEEKING)
    return gst_pad_query_default(element->srcpad, GST_OBJECT(element), query);
  return parent_class()->src_query(element, query);
}

GstClockTime get_next_time(GstAggregator* element) {
  return Shell::state_of(element).next_time();
}

GstFlowReturn aggregate(GstAggregator* element, gboolean timeout) {
  GstFlowReturn flow = GST_FLOW_ERROR;
  Shell::or_error(element, [&](Extractor& extractor) { flow = extractor.aggregate(timeout); });
  return flow;
}

void add_pad_template(GstElementClass* element_class, const char* name, GstPadDirection direction,
                      const char* caps) {
  gst_element_class_add_pad_template(
      element_class, gst_pad_template_new_with_gtype(name, direction, GST_PAD_ALWAYS,
                                                     Owned<GstCaps>(gst_caps_from_string(caps)).get(),
                                                     GST_TYPE_AGGREGATOR_PAD));
}

GstAggregatorPad* add_sink_pad(GstElement* element, const char* name) {
  GstPad* pad = gst_pad_new_from_template(gst_element_get_pad_template(element, name), name);
  GST_PAD_SET_ACCEPT_TEMPLATE(pad);
  gst_element_add_pad(element, pad);
  return GST_AGGREGATOR_PAD(pad);
}

}  // namespace

static void gst_handextract_class_init(GstHandextractClass* klass) {
  Shell::install(G_OBJECT_CLASS(klass));

  GstElementClass* element_class = GST_ELEMENT_CLASS(klass);
  gst_element_class_set_static_metadata(element_class, "Hand extractor", "Filter/Analyzer/Video",
                                        "Finds the nearest hands from a skin mask and depth",
                                        "The gst-skindetect authors");
  add_pad_template(element_class, "mask", GST_PAD_SINK, GST_VIDEO_CAPS_MAKE("GRAY8"));
  add_pad_template(element_class, "depth", GST_PAD_SINK, GST_VIDEO_CAPS_MAKE("{ GRAY16_LE, GRAY16_BE }"));
  add_pad_template(element_class, "src", GST_PAD_SRC, GST_VIDEO_CAPS_MAKE("GRAY8"));

  GstAggregatorClass* aggregator_class = GST_AGGREGATOR_CLASS(klass);
  aggregator_class->stop = stop;
  aggregator_class->flush = flush;
  aggregator_class->sink_event = sink_event;
  aggregator_class->sink_query = sink_query;
  aggregator_class->src_query = src_query;
  aggregator_class->get_next_time = get_next_time;
  aggregator_class->aggregate = aggregate;
  aggregator_class->negotiate = nullptr;  // the output's caps are the mask's
}

static void gst_handextract_init(GstHandextract* self) {
  GstAggregatorPad* mask = add_sink_pad(GST_ELEMENT(self), "mask");
  GstAggregatorPad* depth = add_sink_pad(GST_ELEMENT(self), "depth");
  self->state = new Extractor(GST_AGGREGATOR(self), mask, depth);
}
