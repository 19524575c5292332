// Exceptions stop here, and go on as bus messages.
#pragma once

#include <gst/gst.h>

#include <exception>
#include <stdexcept>

namespace gstskin {

// The stream's caps or buffers are not something that the element can work on.
class StreamError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// `severity` is GST_MESSAGE_ERROR or GST_MESSAGE_WARNING. Hold no lock: a bus handler may set properties.
void post_failure(GstElement* element, GstMessageType severity, const std::exception& failure);

// Runs `work` on behalf of a C callback, and says whether it succeeded.
template <class Work>
bool attempt(GstElement* element, GstMessageType severity, const Work& work) {
  try {
    work();
    return true;
  } catch (const std::exception& failure) {
    post_failure(element, severity, failure);
    return false;
  }
}

}  // namespace gstskin
