// One element under test, with a bus.
#pragma once

#include <gst/check/gstharness.h>

#include <string>
#include <vector>

#include "picture.h"

namespace test {

inline const std::string kGrey = "video/x-raw,format=GRAY8";

// Our element, deciding each pixel by its colour alone.
inline const std::string kByColor = "skindetect context=false smoothing=0 postprocess=false";

class Harness {
 public:
  explicit Harness(const std::string& description, const std::string& accepted_caps = "ANY");
  Harness(const Harness&) = delete;
  Harness& operator=(const Harness&) = delete;
  ~Harness();

  [[nodiscard]] GstHarness* get() const { return harness_.get(); }
  [[nodiscard]] GstElement* element() const { return harness_->element; }

  void set(const char* property, const std::string& value) const;
  [[nodiscard]] static std::string value_of(GstElement* element, const char* property);
  [[nodiscard]] std::string value_of(const char* property) const { return value_of(element(), property); }

  // Sends caps first if they are new. A buffer with no timestamp follows the one before.
  GstFlowReturn push(const std::string& caps, Owned<GstBuffer> buffer);
  [[nodiscard]] Owned<GstBuffer> pull() const;
  Picture process(const std::string& caps, Owned<GstBuffer> buffer);
  Picture process(const Picture& picture) { return process(picture.caps(), picture.to_buffer()); }
  void flush() const;

  // The texts of the errors or warnings posted since the last call. Other messages are dropped.
  [[nodiscard]] std::vector<std::string> posted(GstMessageType type) const;
  // The next message of a type, or null. Those before it are dropped.
  [[nodiscard]] Owned<GstMessage> next_message(GstMessageType type) const;

 private:
  Owned<GstBus> bus_{gst_bus_new()};
  std::unique_ptr<GstHarness, decltype(&gst_harness_teardown)> harness_;
  std::string caps_;
  int frames_ = 0;
};

}  // namespace test
