#include "classifier_slot.h"

#include <utility>

#include "model/model_file.h"

namespace gstskin {

void ClassifierSlot::choose_model(const std::string& path) {
  const std::lock_guard lock(build_mutex_);
  path_ = path;
  path_is_new_ = true;
  if (open_) build_chosen();
}

void ClassifierSlot::choose_method(skin::Method method) {
  const std::lock_guard lock(build_mutex_);
  method_ = method;
  if (open_) build_chosen();
}

void ClassifierSlot::open() {
  const std::lock_guard lock(build_mutex_);
  loaded_.reset();
  build_chosen();
  open_ = true;
}

void ClassifierSlot::close() {
  const std::lock_guard lock(build_mutex_);
  open_ = false;
  loaded_.reset();
  in_use_ = {};
  swap_in(nullptr);
}

void ClassifierSlot::set_colorimetry(const skin::Colorimetry& colorimetry) {
  const std::lock_guard lock(build_mutex_);
  // An allocation query can make the base class negotiate after it has stopped.
  if (open_) build({in_use_.model, in_use_.method, colorimetry});
}

std::shared_ptr<const skin::Classifier> ClassifierSlot::get() const {
  const std::lock_guard lock(swap_mutex_);
  return classifier_;
}

void ClassifierSlot::build_chosen() {
  const bool takes_model = !skin::is_fixed_rule(method_);
  if (takes_model && (std::exchange(path_is_new_, false) || !loaded_)) {
    loaded_ = path_.empty() ? skin::default_model() : skin::load_model(path_);
  }
  try {
    build({loaded_, method_, in_use_.colorimetry});
  } catch (const skin::ModelError& lack) {
    throw skin::ModelError((path_.empty() ? "The built-in model" : path_) + ": " + lack.what());
  }
}

void ClassifierSlot::build(const Recipe& recipe) {
  swap_in(skin::compile_classifier(recipe.model, recipe.method, recipe.colorimetry));
  in_use_ = recipe;
}

// The old classifier leaves in the argument, so it is freed after the lock is.
void ClassifierSlot::swap_in(std::shared_ptr<const skin::Classifier> classifier) {
  const std::lock_guard lock(swap_mutex_);
  classifier_.swap(classifier);
}

}  // namespace gstskin
