#include "tool/parallel.h"

#include <glib.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <iostream>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace skin::tool {
namespace {

class ProgressBar {
 public:
  ProgressBar(std::string title, size_t count) : title_(std::move(title)), count_(count) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() {
    if (on_terminal_) std::cerr << "\r\033[K";
  }

  void advance() {
    if (!on_terminal_) return;
    constexpr size_t kWidth = 40;
    const std::lock_guard lock(mutex_);
    const size_t filled = ++done_ * kWidth / count_;
    std::cerr << "\r" + title_ + " [" + std::string(filled, '#') + std::string(kWidth - filled, '.') + "] " +
                     std::to_string(done_) + "/" + std::to_string(count_);
  }

 private:
  const bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  const std::string title_;
  const size_t count_;
  std::mutex mutex_;
  size_t done_ = 0;
};

}  // namespace

void run_in_parallel(const std::string& title, size_t count, int threads,
                     const std::function<Worker()>& make_worker) {
  ProgressBar progress(title, count);
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  std::map<size_t, std::exception_ptr> failures;

  const auto work = [&] {
    size_t index = 0;
    try {
      const Worker worker = make_worker();
      while ((index = next++) < count) {
        worker(index);
        progress.advance();
      }
    } catch (...) {
      next = count;
      const std::lock_guard lock(mutex);
      failures[index] = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> pool(std::min<size_t>(count, threads > 0 ? threads : g_get_num_processors()));
    for (std::jthread& thread : pool) thread = std::jthread(work);
  }
  if (!failures.empty()) std::rethrow_exception(failures.begin()->second);
}

}  // namespace skin::tool
