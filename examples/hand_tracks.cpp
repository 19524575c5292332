// Prints where each hand is in each frame of a file or a camera, from bus messages alone.
//
//   c++ -std=c++20 hand_tracks.cpp -o hand-tracks $(pkg-config --cflags --libs gstreamer-1.0)
//   GST_PLUGIN_PATH=../build/gst ./hand-tracks clip.mp4
//   GST_PLUGIN_PATH=../build/gst ./hand-tracks v4l2:///dev/video0
#include <gst/gst.h>

namespace {

void print_hands(const GstStructure* frame) {
  guint64 time = 0;
  gst_structure_get_uint64(frame, "stream-time", &time);
  const GValue* regions = gst_structure_get_value(frame, "regions");
  for (guint i = 0; i < gst_value_list_get_size(regions); ++i) {
    const GstStructure* region = gst_value_get_structure(gst_value_list_get_value(regions, i));
    if (!gst_structure_has_name(region, "hand")) continue;
    const auto field = [region](const char* name) {
      return g_value_get_uint(gst_structure_get_value(region, name));
    };
    g_print("%" GST_TIME_FORMAT " hand %u palm %u,%u box %ux%u+%u+%u\n", GST_TIME_ARGS(time), field("id"),
            field("palm-x"), field("palm-y"), field("width"), field("height"), field("x"), field("y"));
  }
}

// Returns at the end of the stream, with the error if there was one.
GError* follow(GstBus* bus) {
  while (true) {
    g_autoptr(GstMessage) message = gst_bus_timed_pop(bus, GST_CLOCK_TIME_NONE);
    GError* error = nullptr;
    if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_ERROR) gst_message_parse_error(message, &error, nullptr);
    if (error || GST_MESSAGE_TYPE(message) == GST_MESSAGE_EOS) return error;
    if (gst_message_has_name(message, "skindetect")) print_hands(gst_message_get_structure(message));
  }
}

int fail(const GError* error) {
  g_printerr("%s\n", error->message);
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  gst_init(&argc, &argv);
  if (argc != 2) {
    g_printerr("usage: %s FILE|URI\n", argv[0]);
    return 2;
  }
  g_autoptr(GError) error = nullptr;
  g_autofree char* uri = gst_uri_is_valid(argv[1]) ? g_strdup(argv[1]) : gst_filename_to_uri(argv[1], &error);
  if (error) return fail(error);

  // Applications say skinsegment: the stock OpenCV plugin has a skindetect too.
  g_autoptr(GstElement) pipeline = gst_parse_launch(
      "uridecodebin name=source ! videoconvert ! "
      "skinsegment regions=hands output=passthrough post-messages=true ! fakesink",
      &error);
  if (error) return fail(error);
  g_autoptr(GstElement) source = gst_bin_get_by_name(GST_BIN(pipeline), "source");
  g_object_set(source, "uri", uri, nullptr);

  gst_element_set_state(pipeline, GST_STATE_PLAYING);
  g_autoptr(GstBus) bus = gst_element_get_bus(pipeline);
  error = follow(bus);
  gst_element_set_state(pipeline, GST_STATE_NULL);
  return error ? fail(error) : 0;
}
