#include <gst/gst.h>

#include "claim_name.h"
#include "gsthandextract.h"
#include "gstskindetect.h"
#include "plugin_config.h"

static gboolean plugin_init(GstPlugin* plugin) {
  gstskin::spare_other_factory(plugin, "skindetect");
  if (!gst_element_register(plugin, "skindetect", GST_RANK_NONE, gst_skindetect_get_type())) return FALSE;
#ifdef CLAIM_NAME
  gstskin::claim_name(plugin, "skindetect");
#endif
  return gst_element_register(plugin, "skinsegment", GST_RANK_NONE, gst_skinsegment_get_type()) &&
         gst_element_register(plugin, "handextract", GST_RANK_NONE, gst_handextract_get_type());
}

GST_PLUGIN_DEFINE(GST_VERSION_MAJOR, GST_VERSION_MINOR, skindetect, "Skin detection", plugin_init, VERSION,
                  "LGPL", PACKAGE, "Unknown package origin")
