#include "errors.h"

#include <utility>

#include "model/model.h"

namespace gstskin {
namespace {

std::pair<GQuark, int> domain_and_code(const std::exception& failure) {
  if (dynamic_cast<const skin::ModelError*>(&failure))
    return {GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_OPEN_READ};
  if (dynamic_cast<const StreamError*>(&failure)) return {GST_STREAM_ERROR, GST_STREAM_ERROR_FORMAT};
  if (dynamic_cast<const std::invalid_argument*>(&failure))
    return {GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS};
  return {GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_FAILED};
}

}  // namespace

void post_failure(GstElement* element, GstMessageType severity, const std::exception& failure) {
  const auto [domain, code] = domain_and_code(failure);
  // A path need not be UTF-8, and a message must be.
  gst_element_message_full(element, severity, domain, code, g_utf8_make_valid(failure.what(), -1), nullptr,
                           __FILE__, GST_FUNCTION, __LINE__);
}

}  // namespace gstskin
