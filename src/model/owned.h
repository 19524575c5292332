#pragma once

#include <memory>

namespace skin {

template <auto release>
struct Releaser {
  template <class T>
  void operator()(T* pointer) const {
    release(pointer);
  }
};

// Owns what a C library returned, as in Owned<GBytes, g_bytes_unref>.
template <class T, auto release>
using Owned = std::unique_ptr<T, Releaser<release>>;

}  // namespace skin
