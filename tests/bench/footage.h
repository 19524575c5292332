// Frames to time things on.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "picture.h"

namespace test {

struct Footage {
  std::string name;
  std::vector<Picture> pictures;
};

// The start of a clip.
Footage read_clip(const std::string& path);

// Made from one photograph: a slow drift, a fast pan, and a frame full of skin.
std::vector<Footage> stock_scenes();

// Footage at one format and size.
struct Video {
  const Footage* footage;
  std::string format;
  int width;
  int height;

  [[nodiscard]] std::string caps() const { return video_caps(format, width, height); }
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool is_yuv() const;
  bool operator==(const Video&) const = default;
};

enum class Access { kReads, kOverwrites };

// Times `work` on one frame an iteration, played back and forth from more memory than any cache holds.
// Counts the slowest frame in a hundred, over the median, as "slowest".
void play(const Video& video, Access access, benchmark::State& state,
          const std::function<void(std::span<uint8_t>)>& work);

}  // namespace test
