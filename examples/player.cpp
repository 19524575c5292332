// Plays a file through playbin with skin tinted. While it plays, type lines such as threshold=0.8 or
// output=cutout.
//
//   c++ -std=c++20 player.cpp -o player $(pkg-config --cflags --libs gstreamer-1.0)
//   GST_PLUGIN_PATH=../build/gst ./player clip.mp4 [VIDEO-SINK]
#include <gst/gst.h>

namespace {

struct Player {
  GMainLoop* loop;
  int status = 0;
};

gboolean on_message(GstBus* /*bus*/, GstMessage* message, gpointer data) {
  auto* player = static_cast<Player*>(data);
  g_autoptr(GError) error = nullptr;
  if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_WARNING) gst_message_parse_warning(message, &error, nullptr);
  if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_ERROR) {
    gst_message_parse_error(message, &error, nullptr);
    player->status = 1;
  }
  if (error) g_printerr("%s\n", error->message);
  if (player->status != 0 || GST_MESSAGE_TYPE(message) == GST_MESSAGE_EOS) g_main_loop_quit(player->loop);
  return G_SOURCE_CONTINUE;
}

// Any thread may set any property at any time.
gboolean on_line(GIOChannel* input, GIOCondition /*condition*/, gpointer filter) {
  g_autofree char* line = nullptr;
  if (g_io_channel_read_line(input, &line, nullptr, nullptr, nullptr) != G_IO_STATUS_NORMAL)
    return G_SOURCE_REMOVE;
  g_auto(GStrv) words = g_strsplit(g_strstrip(line), "=", 2);
  if (g_strv_length(words) == 2 && g_object_class_find_property(G_OBJECT_GET_CLASS(filter), words[0])) {
    gst_util_set_object_arg(G_OBJECT(filter), words[0], words[1]);
  } else {
    g_printerr("Expected PROPERTY=VALUE\n");
  }
  return G_SOURCE_CONTINUE;
}

}  // namespace

int main(int argc, char** argv) {
  gst_init(&argc, &argv);
  if (argc != 2 && argc != 3) {
    g_printerr("usage: %s FILE [VIDEO-SINK]\n", argv[0]);
    return 2;
  }
  g_autoptr(GError) error = nullptr;
  g_autofree char* uri = gst_filename_to_uri(argv[1], &error);
  GstElement* filter = error ? nullptr : gst_parse_launch("skinsegment output=overlay", &error);
  GstElement* sink =
      error ? nullptr : gst_parse_bin_from_description(argc == 3 ? argv[2] : "autovideosink", TRUE, &error);
  if (error) {
    g_printerr("%s\n", error->message);
    return 1;
  }
  g_autoptr(GstElement) playbin = gst_element_factory_make_full("playbin", "uri", uri, "video-filter", filter,
                                                                "video-sink", sink, nullptr);

  g_autoptr(GMainLoop) loop = g_main_loop_new(nullptr, FALSE);
  Player player{loop};
  g_autoptr(GstBus) bus = gst_element_get_bus(playbin);
  gst_bus_add_watch(bus, on_message, &player);
  g_autoptr(GIOChannel) keyboard = g_io_channel_unix_new(0);
  g_io_add_watch(keyboard, static_cast<GIOCondition>(G_IO_IN | G_IO_HUP), on_line, filter);

  gst_element_set_state(playbin, GST_STATE_PLAYING);
  g_main_loop_run(loop);
  gst_element_set_state(playbin, GST_STATE_NULL);
  return player.status;
}
