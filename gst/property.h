// Ties a field of a settings struct to a GObject property.
#pragma once

#include <gst/gst.h>

#include <functional>

namespace gstskin {

inline constexpr auto kMutable =
    static_cast<GParamFlags>(G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | int{GST_PARAM_MUTABLE_PLAYING});
inline constexpr auto kControllable = static_cast<GParamFlags>(kMutable | int{GST_PARAM_CONTROLLABLE});

// What setting a property calls for, besides the next frame seeing the new value.
enum class Effect { kNone, kLoadModel, kChangeMethod, kCalibrate };

template <class Values>
struct PropertyOf {
  GParamSpec* spec;
  std::function<void(const Values&, GValue*)> get;
  std::function<void(Values&, const GValue*)> set;
  Effect effect = Effect::kNone;
};

// No base class does this.
inline void sync_controlled_properties(GstElement* element, const GstSegment& segment,
                                       const GstBuffer* buffer) {
  if (segment.format != GST_FORMAT_TIME) return;
  const GstClockTime time = gst_segment_to_stream_time(&segment, GST_FORMAT_TIME, GST_BUFFER_PTS(buffer));
  if (GST_CLOCK_TIME_IS_VALID(time)) gst_object_sync_values(GST_OBJECT(element), time);
}

template <class Enum>
constexpr GEnumValue enum_value(Enum value, const char* nick, const char* description) {
  return {static_cast<int>(value), description, nick};
}

struct Label {
  const char* name;
  const char* nick;
  const char* blurb;
};

// A property's default is its field's.
template <class Values>
struct Binder {
  using Property = PropertyOf<Values>;
  template <class T>
  using Field = T Values::*;

  static Property flag(Field<bool> field, const Label& label) {
    return bind(g_param_spec_boolean(label.name, label.nick, label.blurb, Values().*field, kControllable),
                field, g_value_set_boolean, g_value_get_boolean);
  }

  static Property real(Field<double> field, double min, double max, const Label& label) {
    return bind(
        g_param_spec_double(label.name, label.nick, label.blurb, min, max, Values().*field, kControllable),
        field, g_value_set_double, g_value_get_double);
  }

  static Property integer(Field<int> field, int min, int max, const Label& label) {
    return bind(
        g_param_spec_int(label.name, label.nick, label.blurb, min, max, Values().*field, kControllable),
        field, g_value_set_int, g_value_get_int);
  }

  static Property color(Field<uint32_t> field, const Label& label) {
    return bind(g_param_spec_uint(label.name, label.nick, label.blurb, 0, G_MAXUINT32, Values().*field,
                                  kControllable),
                field, g_value_set_uint, g_value_get_uint);
  }

  template <class Enum>
  static Property choice(Field<Enum> field, const char* type_name, const GEnumValue* values,
                         const Label& label) {
    return bind(
        g_param_spec_enum(label.name, label.nick, label.blurb, g_enum_register_static(type_name, values),
                          static_cast<int>(Values().*field), kMutable),
        field, g_value_set_enum, g_value_get_enum);
  }

 private:
  template <class T, class Stored>
  static Property bind(GParamSpec* spec, Field<T> field, void (*store)(GValue*, Stored),
                       Stored (*fetch)(const GValue*)) {
    return {spec, [=](const Values& from, GValue* value) { store(value, static_cast<Stored>(from.*field)); },
            [=](Values& to, const GValue* value) { to.*field = static_cast<T>(fetch(value)); }};
  }
};

}  // namespace gstskin
