// Prints how much of each frame of a picture or video is skin, by reading the mask from an appsink.
//
//   c++ -std=c++20 skin_ratio.cpp -o skin-ratio $(pkg-config --cflags --libs gstreamer-{app,video}-1.0)
//   GST_PLUGIN_PATH=../build/gst ./skin-ratio clip.mp4
#include <gst/app/gstappsink.h>
#include <gst/video/video.h>

#include <algorithm>

namespace {

GstFlowReturn print_skin_ratio(GstAppSink* sink, gpointer /*data*/) {
  g_autoptr(GstSample) sample = gst_app_sink_pull_sample(sink);
  GstVideoInfo info;
  GstVideoFrame mask;
  if (!sample || !gst_video_info_from_caps(&info, gst_sample_get_caps(sample)) ||
      !gst_video_frame_map(&mask, &info, gst_sample_get_buffer(sample), GST_MAP_READ)) {
    return GST_FLOW_ERROR;
  }
  ptrdiff_t skin = 0;
  for (int y = 0; y < info.height; ++y) {
    const guint8* row = GST_VIDEO_FRAME_COMP_DATA(&mask, 0) + y * GST_VIDEO_FRAME_COMP_STRIDE(&mask, 0);
    skin += std::count(row, row + info.width, 255);
  }
  gst_video_frame_unmap(&mask);
  g_print("%.1f%%\n", 100.0 * skin / info.width / info.height);
  return GST_FLOW_OK;
}

int fail(const GError* error) {
  g_printerr("%s\n", error->message);
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  gst_init(&argc, &argv);
  if (argc != 2) {
    g_printerr("usage: %s FILE\n", argv[0]);
    return 2;
  }

  // Applications say skinsegment: the stock OpenCV plugin has a skindetect too.
  g_autoptr(GError) error = nullptr;
  g_autoptr(GstElement) pipeline = gst_parse_launch(
      "filesrc name=file ! decodebin ! videoconvert ! skinsegment ! video/x-raw,format=GRAY8 ! "
      "appsink name=masks sync=false emit-signals=true",
      &error);
  if (error) return fail(error);
  g_autoptr(GstElement) file = gst_bin_get_by_name(GST_BIN(pipeline), "file");
  g_autoptr(GstElement) masks = gst_bin_get_by_name(GST_BIN(pipeline), "masks");
  g_object_set(file, "location", argv[1], nullptr);
  g_signal_connect(masks, "new-sample", G_CALLBACK(print_skin_ratio), nullptr);

  gst_element_set_state(pipeline, GST_STATE_PLAYING);
  g_autoptr(GstBus) bus = gst_element_get_bus(pipeline);
  g_autoptr(GstMessage) end = gst_bus_timed_pop_filtered(
      bus, GST_CLOCK_TIME_NONE, static_cast<GstMessageType>(GST_MESSAGE_EOS | GST_MESSAGE_ERROR));
  gst_element_set_state(pipeline, GST_STATE_NULL);
  if (GST_MESSAGE_TYPE(end) == GST_MESSAGE_ERROR) gst_message_parse_error(end, &error, nullptr);
  return error ? fail(error) : 0;
}
