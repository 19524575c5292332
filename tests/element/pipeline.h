// Whole pipelines, for tests and benchmarks.
#pragma once

#include <filesystem>
#include <string>

#include "picture.h"

namespace test {

// Starts GStreamer with our plugin loaded ahead of the stock one.
void init_gstreamer();

// Makes the real stock element available as `stockskindetect`, if it is installed.
[[nodiscard]] bool register_stock_element();

// An element or a pipeline, from a gst-launch description.
Owned<GstElement> launch(const std::string& description);

class Pipeline {
 public:
  explicit Pipeline(const std::string& description) : pipeline_(launch(description)) {}
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline() { gst_element_set_state(pipeline_.get(), GST_STATE_NULL); }

  [[nodiscard]] GstElement* get() const { return pipeline_.get(); }
  [[nodiscard]] Owned<GstElement> element(const char* name) const;
  void play() { gst_element_set_state(pipeline_.get(), GST_STATE_PLAYING); }

  // Plays to the end. Gives the first error's text, or nothing.
  [[nodiscard]] std::string run();

  // Waits for a message of one of these types. Those before it are dropped.
  [[nodiscard]] Owned<GstMessage> next_message(GstMessageType types) const;

  // The next sample of an appsink, or null at the end.
  [[nodiscard]] Owned<GstSample> pull(const char* sink) const;
  [[nodiscard]] Picture pull_picture(const char* sink) const;

 private:
  Owned<GstElement> pipeline_;
};

// The text of an error or warning; empty for any other message.
std::string text_of(GstMessage* message);

std::string take_string(char* text);  // frees it with g_free
std::string in_quotes(const std::filesystem::path& path);

struct Finished {
  bool succeeded = false;
  std::string printed;
};

// Runs a command line, with no shell, to its end.
Finished run_command(const std::string& command);

// A directory that is removed, with all in it, when this is.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(path_); }

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace test
