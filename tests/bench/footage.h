// Frames to time things on.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "picture.h"

namespace test {

class Footage {
 public:
  // The start of a clip; with no path, a pan over a photograph.
  explicit Footage(const std::string& clip);

  // Times `work` on one frame an iteration, played back and forth. The frames fill more memory than any
  // cache, and `work` may overwrite them, as the stock element does.
  void play(benchmark::State& state, const std::string& caps,
            const std::function<void(std::span<uint8_t>)>& work);

 private:
  void convert_to(const std::string& caps);

  std::vector<Picture> pictures_;
  std::string caps_;
  std::vector<Owned<GstBuffer>> converted_;
};

}  // namespace test
