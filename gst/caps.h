// Which formats go in, and which come out for each kind of output.
#pragma once

#include <gst/gst.h>

#include "owned.h"
#include "settings.h"

namespace gstskin {

Owned<GstCaps> template_caps(GstPadDirection direction);

// What the other pad can carry, best first, when the pad of `direction` carries `caps`.
Owned<GstCaps> opposite_caps(GstPadDirection direction, const GstCaps* caps, skin::Output output);

// Narrows a sink pad's answer to a caps query to RGB, if that is in it and upstream can supply it.
void insist_on_rgb(GstPad* sink, GstQuery* answered);

// The best fixed caps for the source pad among `allowed`, given fixed `input`.
Owned<GstCaps> best_output_caps(const GstCaps* input, const GstCaps* allowed, skin::Output output);

}  // namespace gstskin
