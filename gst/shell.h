// What both elements' GObject shells do alike.
#pragma once

#include "errors.h"
#include "property.h"

namespace gstskin {

// `Instance` is a GObject whose member `state` points to the C++ object that does the work.
template <class Instance>
class Shell {
 public:
  using State = std::remove_pointer_t<decltype(Instance::state)>;

  static State& state_of(gpointer element) { return *static_cast<Instance*>(element)->state; }

  template <class Work>
  static bool or_error(gpointer element, const Work& work) {
    return attempt(GST_ELEMENT(element), GST_MESSAGE_ERROR, [&] { work(state_of(element)); });
  }

  template <class Work>
  static void or_warning(gpointer element, const Work& work) {
    attempt(GST_ELEMENT(element), GST_MESSAGE_WARNING, [&] { work(state_of(element)); });
  }

  // A property's id is its index in the table plus one.
  static void install(GObjectClass* object_class) {
    parent_class = G_OBJECT_CLASS(g_type_class_peek_parent(object_class));
    object_class->finalize = finalize;
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    guint id = 0;
    for (const auto& property : State::property_table())
      g_object_class_install_property(object_class, ++id, property.spec);
  }

 private:
  static void finalize(GObject* object) {
    delete &state_of(object);
    parent_class->finalize(object);
  }

  static void get_property(GObject* object, guint id, GValue* value, GParamSpec* /*spec*/) {
    or_warning(object, [&](State& state) { state.get_property(State::property_table().at(id - 1), value); });
  }

  static void set_property(GObject* object, guint id, const GValue* value, GParamSpec* /*spec*/) {
    or_warning(object, [&](State& state) { state.set_property(State::property_table().at(id - 1), value); });
  }

  inline static GObjectClass* parent_class = nullptr;
};

}  // namespace gstskin
