#pragma once

#include <vector>

#include "regions/region.h"

namespace skin {

// Gives each region the id of the nearest one of its type in the frames just before.
class Tracker {
 public:
  void identify(std::vector<Region>& regions);

  // Forgets where things were. Ids are not used again.
  void restart() { tracks_.clear(); }

 private:
  struct Track {
    Region region;
    int frames_missed = 0;
  };

  std::vector<Track> tracks_;
  uint32_t last_id_ = 0;
};

}  // namespace skin
