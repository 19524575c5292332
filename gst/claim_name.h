#pragma once

#include <gst/gst.h>

namespace gstskin {

// Call before `plugin` registers `name`, which would free the factory of any other element of that name.
void spare_other_factory(GstPlugin* plugin, const char* name);

// Keeps `name`, which `plugin` has just registered, when the stock OpenCV plugin registers it too.
// See docs/stock-element.md.
void claim_name(GstPlugin* plugin, const char* name);

}  // namespace gstskin
