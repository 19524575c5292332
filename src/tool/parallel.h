#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace skin::tool {

using Worker = std::function<void(size_t index)>;

// Runs indices 0 to `count` - 1 on `threads` threads (0: all cores), with a progress bar on a terminal.
// Each thread makes one worker. Stops at a failure, and rethrows the one with the lowest index.
void run_in_parallel(const std::string& title, size_t count, int threads,
                     const std::function<Worker()>& make_worker);

}  // namespace skin::tool
