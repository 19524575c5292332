#pragma once

#include <vector>

#include "util/span.h"
#include "view/frame.h"

namespace skin {

// A value for each cell of a coarse grid that covers a frame. Whole vectors can be read past its end.
template <class T>
class Grid {
 public:
  void resize(Size size) {
    values_.resize(static_cast<size_t>(size.width) * size.height + kSlack);
    size_ = size;
  }

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int count() const { return size_.width * size_.height; }
  [[nodiscard]] T* row(int y) { return &values_[static_cast<size_t>(y) * size_.width]; }
  [[nodiscard]] const T* row(int y) const { return &values_[static_cast<size_t>(y) * size_.width]; }
  [[nodiscard]] T& operator[](int index) { return values_[index]; }
  [[nodiscard]] const T& operator[](int index) const { return values_[index]; }

 private:
  Size size_;
  std::vector<T> values_;
};

}  // namespace skin
