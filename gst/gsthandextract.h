#pragma once

#include <gst/gst.h>

GType gst_handextract_get_type();
