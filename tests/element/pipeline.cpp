#include "pipeline.h"

#include <gst/app/gstappsink.h>

#include <stdexcept>

namespace test {
namespace {

// Turns a hang into a failure.
constexpr GstClockTime kPatience = 300 * GST_SECOND;

}  // namespace

// By its file, since the registry's scanner cannot load a plugin that was built with a sanitizer.
void init_gstreamer() {
  gst_init(nullptr, nullptr);
  g_autoptr(GError) error = nullptr;
  g_autoptr(GstPlugin) plugin = gst_plugin_load_file(PLUGIN_PATH, &error);
  if (!plugin) throw std::runtime_error(error->message);
}

bool register_stock_element() {
  g_autoptr(GstPlugin) plugin = gst_plugin_load_by_name("opencv");
  return plugin &&
         gst_element_register(nullptr, "stockskindetect", GST_RANK_NONE, g_type_from_name("GstSkinDetect"));
}

Owned<GstElement> launch(const std::string& description) {
  GError* error = nullptr;
  GstElement* element =
      gst_parse_launch_full(description.c_str(), nullptr, GST_PARSE_FLAG_FATAL_ERRORS, &error);
  if (const Owned<GError> failure{error}) throw std::runtime_error(description + ": " + failure->message);
  return Owned<GstElement>(GST_ELEMENT(gst_object_ref_sink(element)));
}

Owned<GstElement> Pipeline::element(const char* name) const {
  return Owned<GstElement>(gst_bin_get_by_name(GST_BIN(pipeline_.get()), name));
}

std::string Pipeline::run() {
  play();
  const Owned<GstMessage> message =
      next_message(static_cast<GstMessageType>(GST_MESSAGE_EOS | GST_MESSAGE_ERROR));
  return message ? text_of(message.get()) : "the pipeline hung";
}

Owned<GstMessage> Pipeline::next_message(GstMessageType types) const {
  const Owned<GstBus> bus(gst_element_get_bus(pipeline_.get()));
  return Owned<GstMessage>(gst_bus_timed_pop_filtered(bus.get(), kPatience, types));
}

Owned<GstSample> Pipeline::pull(const char* sink) const {
  return Owned<GstSample>(gst_app_sink_try_pull_sample(GST_APP_SINK(element(sink).get()), kPatience));
}

Picture Pipeline::pull_picture(const char* sink) const {
  const Owned<GstSample> sample = pull(sink);
  if (!sample) throw std::runtime_error(std::string("no picture reached ") + sink);
  return {gst_sample_get_caps(sample.get()), gst_sample_get_buffer(sample.get())};
}

std::string text_of(GstMessage* message) {
  GError* error = nullptr;
  if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_ERROR) gst_message_parse_error(message, &error, nullptr);
  if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_WARNING) gst_message_parse_warning(message, &error, nullptr);
  return error ? Owned<GError>(error)->message : "";
}

std::string in_quotes(const std::filesystem::path& path) {
  return '"' + path.string() + '"';
}

Finished run_command(const std::string& command) {
  char* printed = nullptr;
  int status = 0;
  if (!g_spawn_command_line_sync(command.c_str(), &printed, nullptr, &status, nullptr)) {
    throw std::runtime_error("cannot run " + command);
  }
  return {status == 0, take_string(printed)};
}

std::string take_string(char* text) {
  return std::unique_ptr<char, decltype(&g_free)>(text, g_free).get();
}

Scratch::Scratch() : path_(std::filesystem::temp_directory_path() / "skindetect-XXXXXX") {
  std::string name = path_;
  if (!g_mkdtemp(name.data())) throw std::runtime_error("cannot create " + name);
  path_ = name;
}

}  // namespace test
