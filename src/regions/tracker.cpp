#include "regions/tracker.h"

#include <algorithm>
#include <cmath>

namespace skin {
namespace {

constexpr int kMostFramesMissed = 30;
constexpr double kFurthest = 1.5;      // in sizes of the larger region
constexpr double kCostOfAMiss = 0.02;  // so that the track seen last wins a close call

double side(const Rect& box) {
  return std::max(box.width, box.height);
}

double distance(const Rect& from, const Rect& to) {
  const double moved = std::hypot(to.x - from.x + (to.width - from.width) / 2.0,
                                  to.y - from.y + (to.height - from.height) / 2.0);
  return (moved + std::abs(side(from) - side(to)) / 2) / std::max(side(from), side(to));
}

struct Pairing {
  double cost;
  size_t track;
  size_t region;
};

}  // namespace

void Tracker::identify(std::vector<Region>& regions) {
  std::vector<Pairing> pairings;
  for (size_t t = 0; t < tracks_.size(); ++t) {
    Track& track = tracks_[t];
    for (size_t r = 0; r < regions.size(); ++r) {
      if (track.region.type != regions[r].type) continue;
      const double apart = distance(track.region.box, regions[r].box);
      if (apart < kFurthest) pairings.push_back({apart + kCostOfAMiss * track.frames_missed, t, r});
    }
    ++track.frames_missed;
  }
  std::ranges::stable_sort(pairings, {}, &Pairing::cost);

  for (Region& region : regions) region.id = 0;
  for (const auto& [cost, track, region] : pairings) {
    if (tracks_[track].frames_missed == 0 || regions[region].id != 0) continue;
    regions[region].id = tracks_[track].region.id;
    tracks_[track] = {regions[region]};
  }
  std::erase_if(tracks_, [](const Track& track) { return track.frames_missed > kMostFramesMissed; });
  for (Region& region : regions) {
    if (region.id != 0) continue;
    region.id = last_id_ = last_id_ % INT32_MAX + 1;  // a meta's id is an int
    tracks_.push_back({region});
  }
}

}  // namespace skin
