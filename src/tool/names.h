// The words that the command line and the reports use; they are the element's too.
#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "model/model.h"
#include "settings.h"

namespace skin::tool {

template <class Value>
using Names = std::map<std::string, Value>;

inline Names<Method> method_names() {
  return {{"hsv", Method::kHsv},
          {"rgb", Method::kRgb},
          {"bayes", Method::kBayes},
          {"backproject", Method::kBackproject},
          {"naive-bayes", Method::kNaiveBayes}};
}

inline Names<Superpixels> superpixel_names() {
  return {{"none", Superpixels::kNone}, {"slic", Superpixels::kSlic}, {"slico", Superpixels::kSlico}};
}

template <class Value>
std::string name_of(Value value, const Names<Value>& names) {
  return std::ranges::find_if(names, [&](const auto& entry) { return entry.second == value; })->first;
}

}  // namespace skin::tool
