#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace skin {

// The caller and a few threads of its own, so that no pool shared with the host is disturbed. A job takes
// about as long as waking a thread does, so the caller takes on whatever the others have not begun.
class Workers {
 public:
  explicit Workers(int threads);

  [[nodiscard]] int size() const { return static_cast<int>(threads_.size()) + 1; }

  // Splits 0 to `count` into ranges, and returns when work(begin, end) has done them all.
  template <class Work>
  void split(int count, const Work& work) {
    if (size() == 1) return work(0, count);
    const auto start = [&](int64_t piece) { return static_cast<int>(count * piece / std::ssize(pieces_)); };
    run([&](int piece) { work(start(piece), start(piece + 1)); });
  }

 private:
  static constexpr int kPiecesEach = 4;

  struct alignas(64) Piece {
    std::atomic<uint64_t> last_job = 0;  // in which someone took it
    std::exception_ptr failure;
  };

  void run(std::function<void(int)> work);
  void serve(const std::stop_token& stop, int thread);
  void take_pieces(uint64_t job, int thread);

  std::function<void(int)> work_;  // read only by one who has taken a piece
  std::vector<Piece> pieces_;
  std::atomic<uint64_t> job_ = 0;
  std::atomic<size_t> pieces_left_ = 0;
  std::mutex mutex_;
  std::condition_variable_any new_job_;
  std::vector<std::jthread> threads_;
};

}  // namespace skin
