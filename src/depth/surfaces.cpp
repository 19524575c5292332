#include "depth/surfaces.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace skin {
namespace {

constexpr int kCellsAlongFrame = 160;
constexpr double kLeastSamples = 4;
constexpr int kSamplesPerOutlier = 50;

}  // namespace

std::span<const Surface> Surfaces::find(const BitMask& skin, const DepthMap& depth, const Limits& limits) {
  sample(skin, depth, limits.depths);
  surfaces_.clear();
  samples_.clear();
  samples_.reserve(unvisited_.count());  // surfaces point into it
  const double least_samples = std::max(kLeastSamples, limits.least_area / spacing_ / spacing_);
  const auto [width, height] = unvisited_.size();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (unvisited_.row(y)[x] == 0) continue;
      const size_t first = samples_.size();
      flood({x, y}, limits.largest_step);
      const std::span samples = std::span(samples_).subspan(first);
      if (samples.size() < least_samples) continue;
      for (auto& [pixel, distance] : samples) pixel = {(pixel.x - 1) * spacing_, (pixel.y - 1) * spacing_};
      const auto front = samples.begin() + std::ssize(samples) / kSamplesPerOutlier;
      std::nth_element(samples.begin(), front, samples.end(),
                       [](const DepthSample& a, const DepthSample& b) { return a.depth < b.depth; });
      surfaces_.push_back({samples, *front});
    }
  }
  std::stable_sort(surfaces_.begin(), surfaces_.end(),
                   [](const Surface& a, const Surface& b) { return a.front.depth < b.front.depth; });
  return surfaces_;
}

void Surfaces::sample(const BitMask& skin, const DepthMap& depth, DepthInterval depths) {
  const auto [width, height] = skin.size();
  spacing_ = divide_up(std::max(width, height), kCellsAlongFrame);
  unvisited_.resize({divide_up(width, spacing_) + 2, divide_up(height, spacing_) + 2});
  std::fill_n(unvisited_.row(0), unvisited_.count(), 0);
  for (int y = 0; y < height; y += spacing_) {
    const DepthMap::Row row = depth.row(y);
    uint16_t* cell = unvisited_.row(y / spacing_ + 1) + 1;
    for (int x = 0; x < width; x += spacing_, ++cell) {
      if (skin.at(x, y) && depths.contains(row[x])) *cell = row[x];
    }
  }
}

// Moves a surface from the grid to the samples, which are also the queue. Their places are still in cells.
void Surfaces::flood(Point cell, int largest_step) {
  const auto take = [this](int x, int y) {
    samples_.push_back({{x, y}, std::exchange(unvisited_.row(y)[x], 0)});
  };
  size_t next = samples_.size();
  for (take(cell.x, cell.y); next < samples_.size(); ++next) {
    const DepthSample from = samples_[next];
    for (int y = from.pixel.y - 1; y <= from.pixel.y + 1; ++y) {
      for (int x = from.pixel.x - 1; x <= from.pixel.x + 1; ++x) {
        const int depth = unvisited_.row(y)[x];
        if (depth != 0 && std::abs(depth - from.depth) <= largest_step) take(x, y);
      }
    }
  }
}

}  // namespace skin
