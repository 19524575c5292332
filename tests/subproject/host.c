#include <gst/gst.h>

GST_PLUGIN_STATIC_DECLARE(skindetect);

int main(int argc, char** argv) {
  gst_init(&argc, &argv);
  GST_PLUGIN_STATIC_REGISTER(skindetect);

  g_autoptr(GstElement) pipeline =
      gst_parse_launch("videotestsrc num-buffers=2 ! skinsegment superpixels=slico ! fakesink", NULL);
  g_autoptr(GstBus) bus = gst_element_get_bus(pipeline);
  gst_element_set_state(pipeline, GST_STATE_PLAYING);
  g_autoptr(GstMessage) message =
      gst_bus_timed_pop_filtered(bus, 60 * GST_SECOND, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  gst_element_set_state(pipeline, GST_STATE_NULL);
  return message && GST_MESSAGE_TYPE(message) == GST_MESSAGE_EOS ? 0 : 1;
}
