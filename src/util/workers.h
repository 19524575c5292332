#pragma once

#include <barrier>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

namespace skin {

// The caller and a few threads of its own, so that no pool shared with the host is disturbed.
class Workers {
 public:
  explicit Workers(int threads);
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  [[nodiscard]] int size() const { return static_cast<int>(failures_.size()); }

  // Splits 0 to `count` into one range for each thread, and returns when work(begin, end) has done them all.
  template <class Work>
  void split(int count, const Work& work) {
    if (size() == 1) return work(0, count);
    const auto start = [&](int64_t share) { return static_cast<int>(count * share / size()); };
    run([&](int share) { work(start(share), start(share + 1)); });
  }

 private:
  void run(std::function<void(int)> job);
  void do_share(int share);

  std::function<void(int)> job_;  // empty tells the threads to end
  std::vector<std::exception_ptr> failures_;
  std::barrier<> meeting_;
  std::vector<std::jthread> threads_;
};

}  // namespace skin
