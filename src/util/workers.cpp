#include "util/workers.h"

#include <chrono>
#include <utility>

namespace skin {
namespace {

// Long enough to last from one stage of a frame to the next.
constexpr std::chrono::microseconds kStayAwake(300);

}  // namespace

Workers::Workers(int threads) : pieces_(threads * kPiecesEach) {
  for (int thread = 1; thread < threads; ++thread)
    threads_.emplace_back([this, thread](const std::stop_token& stop) { serve(stop, thread); });
}

void Workers::run(std::function<void(int)> work) {
  work_ = std::move(work);
  pieces_left_ = pieces_.size();
  {
    const std::lock_guard lock(mutex_);
    ++job_;
  }
  new_job_.notify_all();
  take_pieces(job_, 0);
  while (pieces_left_ != 0) std::this_thread::yield();
  for (const Piece& piece : pieces_) {
    if (piece.failure) std::rethrow_exception(piece.failure);
  }
}

void Workers::serve(const std::stop_token& stop, int thread) {
  for (uint64_t seen = 0; !stop.stop_requested(); take_pieces(seen = job_, thread)) {
    const auto has_job = [&] { return job_ != seen; };
    const auto bedtime = std::chrono::steady_clock::now() + kStayAwake;
    while (!has_job() && std::chrono::steady_clock::now() < bedtime) std::this_thread::yield();
    if (has_job()) continue;
    std::unique_lock lock(mutex_);
    new_job_.wait(lock, stop, has_job);
  }
}

// Each thread starts on pieces of its own, which keeps the same rows in its cache from job to job.
void Workers::take_pieces(uint64_t job, int thread) {
  for (size_t turn = 0; turn < pieces_.size(); ++turn) {
    const size_t index = (thread * kPiecesEach + turn) % pieces_.size();
    Piece& piece = pieces_[index];
    if (uint64_t before = job - 1; !piece.last_job.compare_exchange_strong(before, job)) continue;
    piece.failure = nullptr;
    try {
      work_(static_cast<int>(index));
    } catch (...) {
      piece.failure = std::current_exception();
    }
    --pieces_left_;
  }
}

}  // namespace skin
