#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "score/classifier.h"

namespace gstskin {

// The classifier in use, and what it was built from. A new one is built on the thread that asks for it and
// swapped in whole, so frames never wait for a build. If building throws, the old one stays.
class ClassifierSlot {
 public:
  // Until open(), and after close(), these only record the choice.
  void choose_model(const std::string& path);  // empty: the built-in model
  void choose_method(skin::Method method);

  void open();
  void close();
  void set_colorimetry(const skin::Colorimetry& colorimetry);

  [[nodiscard]] std::shared_ptr<const skin::Classifier> get() const;

 private:
  struct Recipe {
    std::shared_ptr<const skin::Model> model;
    skin::Method method = skin::Method::kBayes;
    skin::Colorimetry colorimetry;
  };

  void build_chosen();
  void build(const Recipe& recipe);
  void swap_in(std::shared_ptr<const skin::Classifier> classifier);

  std::mutex build_mutex_;  // guards this group; taken before swap_mutex_
  bool open_ = false;
  std::string path_;
  bool path_is_new_ = false;
  skin::Method method_ = Recipe().method;
  // Kept even if it cannot serve method_, so that model and method can be changed in either order.
  std::shared_ptr<const skin::Model> loaded_;
  Recipe in_use_;

  mutable std::mutex swap_mutex_;
  std::shared_ptr<const skin::Classifier> classifier_;
};

}  // namespace gstskin
