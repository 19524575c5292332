// skindetect's properties: their values, and the table that ties each to GObject.
#pragma once

#include <string>
#include <vector>

#include "model/model.h"
#include "property.h"
#include "settings.h"
#include "view/frame.h"

namespace gstskin {

struct Properties : skin::Settings {
  std::string model;  // empty: the built-in one
  skin::Method method = skin::Method::kBayes;
  skin::Rect calibration_rect;
  int delta_qp = 0;
};

using Property = PropertyOf<Properties>;

const std::vector<Property>& property_table();

}  // namespace gstskin
