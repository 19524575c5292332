#include "claim_name.h"

#include "plugin_config.h"

namespace gstskin {
namespace {

// An element's class points at its factory without owning it, so a displaced factory must live on.
void keep_for_good(GstPluginFeature* feature) {
  GST_OBJECT_FLAG_SET(feature, GST_OBJECT_FLAG_MAY_BE_LEAKED);
  gst_object_ref(feature);
}

// The registry keeps the last feature added under a name, whatever its rank.
void take_name_back(GstRegistry* registry, GstPluginFeature* added, GstPluginFeature* ours) {
  if (added == ours || !g_str_equal(GST_OBJECT_NAME(added), GST_OBJECT_NAME(ours))) return;
  keep_for_good(added);
  gst_registry_add_feature(registry, ours);
}

void release(gpointer feature, GClosure* /*closure*/) {
  gst_object_unref(feature);
}

}  // namespace

void spare_other_factory(GstPlugin* plugin, const char* name) {
  g_autoptr(GstPluginFeature) present = gst_registry_lookup_feature(gst_registry_get(), name);
  if (present && g_strcmp0(gst_plugin_feature_get_plugin_name(present), gst_plugin_get_name(plugin)) != 0)
    keep_for_good(present);
}

void claim_name(GstPlugin* plugin, const char* name) {
  GstRegistry* registry = gst_registry_get();
  g_signal_connect_data(registry, "feature-added", G_CALLBACK(take_name_back),
                        gst_registry_lookup_feature(registry, name), release, GConnectFlags{});

  // Whenever the stock plugin is scanned again, so is this one, and the handler is there to see it.
  gst_plugin_add_dependency_simple(
      plugin, "GST_PLUGIN_PATH_1_0:GST_PLUGIN_PATH:GST_PLUGIN_SYSTEM_PATH_1_0:GST_PLUGIN_SYSTEM_PATH",
      SYSTEM_PLUGINS_DIR, "libgstopencv.so", GST_PLUGIN_DEPENDENCY_FLAG_NONE);
}

}  // namespace gstskin
