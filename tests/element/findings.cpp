#include "findings.h"

#include <stdexcept>

namespace test {
namespace {

void read_fields(const GstStructure* structure, const std::string& prefix, Reported& region) {
  for (int i = 0; i < gst_structure_n_fields(structure); ++i) {
    const std::string name = gst_structure_nth_field_name(structure, i);
    const GValue* value = gst_structure_get_value(structure, name.c_str());
    double& number = region.fields[prefix + name];
    if (name == "confidence") {
      number = g_value_get_double(value);
    } else if (name == "delta-qp") {
      number = g_value_get_int(value);
    } else {
      number = g_value_get_uint(value);
    }
  }
}

}  // namespace

std::vector<Reported> region_metas(GstBuffer* buffer) {
  std::vector<Reported> regions;
  gpointer cursor = nullptr;
  while (const auto* meta = reinterpret_cast<const GstVideoRegionOfInterestMeta*>(
             gst_buffer_iterate_meta_filtered(buffer, &cursor, GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE))) {
    Reported region{
        g_quark_to_string(meta->roi_type), {int(meta->x), int(meta->y), int(meta->w), int(meta->h)}, {}};
    for (const GList* item = meta->params; item; item = item->next) {
      const auto* parameter = static_cast<const GstStructure*>(item->data);
      const std::string name = gst_structure_get_name(parameter);
      read_fields(parameter, name == "skindetect" ? "" : name + ".", region);
    }
    regions.push_back(region);
  }
  return regions;
}

std::vector<Reported> regions_in(GstMessage* message) {
  if (!message || !gst_message_has_name(message, "skindetect"))
    throw std::runtime_error("no skindetect message");
  std::vector<Reported> regions;
  const GValue* list = gst_structure_get_value(gst_message_get_structure(message), "regions");
  for (guint i = 0; i < gst_value_list_get_size(list); ++i) {
    const GstStructure* structure = gst_value_get_structure(gst_value_list_get_value(list, i));
    Reported region{gst_structure_get_name(structure), {}, {}};
    read_fields(structure, "", region);
    const auto field = [&](const char* name) { return static_cast<int>(region.fields.at(name)); };
    region.box = {field("x"), field("y"), field("width"), field("height")};
    regions.push_back(region);
  }
  return regions;
}

std::vector<Box> boxes(const std::vector<Reported>& regions) {
  std::vector<Box> result;
  result.reserve(regions.size());
  for (const Reported& region : regions) result.push_back(region.box);
  return result;
}

}  // namespace test
