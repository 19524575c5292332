#pragma once

#include <gst/gst.h>

namespace gstskin {

// Keeps `name`, which `plugin` has just registered, when the stock OpenCV plugin registers it too.
// See docs/stock-element.md.
void claim_name(GstPlugin* plugin, const char* name);

}  // namespace gstskin
