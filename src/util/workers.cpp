#include "util/workers.h"

#include <utility>

namespace skin {

Workers::Workers(int threads) : meeting_(threads) {
  failures_.resize(threads);
  try {
    for (int share = 1; share < threads; ++share) {
      threads_.emplace_back([this, share] {
        for (meeting_.arrive_and_wait(); job_; meeting_.arrive_and_wait()) do_share(share);
      });
    }
  } catch (...) {
    // Let go the threads that did start, or joining them would hang.
    static_cast<void>(meeting_.arrive(threads - std::ssize(threads_)));
    throw;
  }
}

Workers::~Workers() {
  job_ = nullptr;
  meeting_.arrive_and_wait();
}

void Workers::run(std::function<void(int)> job) {
  job_ = std::move(job);
  meeting_.arrive_and_wait();
  do_share(0);
  for (std::exception_ptr& failure : failures_) {
    if (failure) std::rethrow_exception(failure);
  }
}

void Workers::do_share(int share) {
  failures_[share] = nullptr;
  try {
    job_(share);
  } catch (...) {
    failures_[share] = std::current_exception();
  }
  meeting_.arrive_and_wait();
}

}  // namespace skin
