// Serves a file over RTSP with skin tinted, to this machine alone. Each client gets a pipeline of its own,
// and they all share one model.
//
//   c++ -std=c++20 rtsp_server.cpp -o rtsp-server $(pkg-config --cflags --libs gstreamer-rtsp-server-1.0)
//   GST_PLUGIN_PATH=../build/gst ./rtsp-server clip.mp4 [PORT]
//   gst-play-1.0 rtsp://127.0.0.1:8554/skin

#include <gst/rtsp-server/rtsp-server.h>

int main(int argc, char** argv) {
  gst_init(&argc, &argv);
  if (argc != 2 && argc != 3) {
    g_printerr("usage: %s FILE [PORT]\n", argv[0]);
    return 2;
  }
  if (!g_file_test(argv[1], G_FILE_TEST_IS_REGULAR)) {
    g_printerr("%s: not a file\n", argv[1]);
    return 1;
  }
  g_autofree char* uri = gst_filename_to_uri(argv[1], nullptr);
  g_autofree char* launch = g_strdup_printf(
      "( uridecodebin uri=\"%s\" ! videoconvert ! video/x-raw,format=I420 ! skinsegment output=overlay"
      " ! x264enc tune=zerolatency speed-preset=veryfast ! rtph264pay name=pay0 config-interval=-1 )",
      uri);
  GstRTSPMediaFactory* factory = gst_rtsp_media_factory_new();
  gst_rtsp_media_factory_set_launch(factory, launch);

  g_autoptr(GstRTSPServer) server = gst_rtsp_server_new();
  gst_rtsp_server_set_address(server, "127.0.0.1");
  gst_rtsp_server_set_service(server, argc == 3 ? argv[2] : "8554");
  g_autoptr(GstRTSPMountPoints) mounts = gst_rtsp_server_get_mount_points(server);
  gst_rtsp_mount_points_add_factory(mounts, "/skin", factory);
  if (gst_rtsp_server_attach(server, nullptr) == 0) {
    g_printerr("Cannot listen on that port\n");
    return 1;
  }
  g_print("rtsp://127.0.0.1:%d/skin\n", gst_rtsp_server_get_bound_port(server));

  g_autoptr(GMainLoop) loop = g_main_loop_new(nullptr, FALSE);
  g_main_loop_run(loop);
  return 0;
}
