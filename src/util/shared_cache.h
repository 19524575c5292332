#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace skin {

// Lets all who ask for the same key share one value, which lives as long as any of them holds it.
template <class Key, class Value>
class SharedCache {
 public:
  // `make` runs under the lock, so that many callers starting at once build the value once.
  template <class Make>
  std::shared_ptr<const Value> get(const Key& key, const Make& make) {
    const std::lock_guard lock(mutex_);
    std::erase_if(values_, [](const auto& entry) { return entry.second.expired(); });
    std::shared_ptr<const Value> value = values_[key].lock();
    if (!value) {
      value = make();
      values_[key] = value;
    }
    return value;
  }

 private:
  std::mutex mutex_;
  std::map<Key, std::weak_ptr<const Value>> values_;
};

}  // namespace skin
