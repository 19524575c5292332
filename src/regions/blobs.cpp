#include "regions/blobs.h"

#include <algorithm>
#include <bit>

namespace skin {
namespace {

// Each run starts as its own blob. The clear word after a row ends the last run.
void add_runs(const BitMask& mask, int y, std::vector<Run>& runs) {
  const uint64_t* words = mask.row(y);
  int begin = -1;
  for (int i = 0; i <= mask.words_per_row(); ++i) {
    for (uint64_t edges = words[i] ^ (words[i] << 1 | words[i - 1] >> 63); edges != 0; edges &= edges - 1) {
      const int x = i * BitMask::kWordBits + std::countr_zero(edges);
      if (begin >= 0) runs.push_back({y, begin, x, static_cast<int>(runs.size())});
      begin = begin >= 0 ? -1 : x;
    }
  }
}

}  // namespace

void Blob::include(const Run& run) {
  if (area == 0) box = {run.begin, run.y, 0, 0};
  const int right = std::max(box.x + box.width, run.end);
  box.x = std::min(box.x, run.begin);
  box.width = right - box.x;
  box.height = run.y + 1 - box.y;
  area += run.end - run.begin;
}

void Blobs::find(const BitMask& mask) {
  runs_.clear();
  blobs_.clear();
  for (int y = 0, above = 0; y < mask.size().height; ++y) {
    const int first = static_cast<int>(runs_.size());
    add_runs(mask, y, runs_);
    for (int run = first; above < first && run < std::ssize(runs_);) {
      if (runs_[above].begin <= runs_[run].end && runs_[run].begin <= runs_[above].end) join(above, run);
      ++(runs_[above].end < runs_[run].end ? above : run);
    }
    above = first;
  }
  // Until here, `blob` has named an earlier run of the same blob, which by its turn has its number.
  for (int i = 0; i < std::ssize(runs_); ++i) {
    Run& run = runs_[i];
    if (run.blob == i) {
      run.blob = static_cast<int>(blobs_.size());
      blobs_.emplace_back();
    } else {
      run.blob = runs_[run.blob].blob;
    }
    blobs_[run.blob].include(run);
  }
}

std::span<const Run> Blobs::runs_in_row(int y) const {
  const auto [first, last] = std::equal_range(runs_.begin(), runs_.end(), Run{y, 0, 0, 0},
                                              [](const Run& a, const Run& b) { return a.y < b.y; });
  return {first, last};
}

int Blobs::blob_at(Point pixel) const {
  const auto is_before = [&](const Run& run) {
    return run.y < pixel.y || (run.y == pixel.y && run.end <= pixel.x);
  };
  return std::partition_point(runs_.begin(), runs_.end(), is_before)->blob;
}

void Blobs::join(int first, int second) {
  const auto [earlier, later] = std::minmax({root(first), root(second)});
  runs_[later].blob = earlier;
}

int Blobs::root(int run) {
  while (runs_[run].blob != run) run = runs_[run].blob = runs_[runs_[run].blob].blob;
  return run;
}

int64_t count_pixels(const BitMask& mask) {
  int64_t count = 0;
  for (int y = 0; y < mask.size().height; ++y) {
    for (int i = 0; i < mask.words_per_row(); ++i) {
      if (mask.row(y)[i] != 0) count += std::popcount(mask.row(y)[i]);
    }
  }
  return count;
}

}  // namespace skin
