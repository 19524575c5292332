#pragma once

#include <gst/gst.h>

// Two types for one element, since a type belongs to one factory. "GstSkinDetect" is the stock element's.
GType gst_skindetect_get_type();
GType gst_skinsegment_get_type();
