// The element's properties: their values, and the table that ties each to GObject.
#pragma once

#include <gst/gst.h>

#include <functional>
#include <string>
#include <vector>

#include "model/model.h"
#include "settings.h"
#include "view/frame.h"

namespace gstskin {

struct Properties : skin::Settings {
  std::string model;  // empty: the built-in one
  skin::Method method = skin::Method::kBayes;
  skin::Rect calibration_rect;
};

// What setting a property calls for, besides the next frame seeing the new value.
enum class Effect { kNone, kLoadModel, kChangeMethod, kCalibrate };

struct Property {
  GParamSpec* spec;
  std::function<void(const Properties&, GValue*)> get;
  std::function<void(Properties&, const GValue*)> set;
  Effect effect = Effect::kNone;
};

// A property's GObject id is its index here plus one.
const std::vector<Property>& property_table();

}  // namespace gstskin
