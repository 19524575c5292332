// The library's front door: frames in, pictures out.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "regions/region.h"
#include "score/classifier.h"
#include "settings.h"
#include "util/bit_mask.h"
#include "view/frame.h"

namespace skin {

// What is known about a frame besides its pixels. Rectangles may reach outside the frame.
struct Hints {
  std::optional<Rect> skin_sample;  // calibrate on this; an empty rectangle drops the calibration
  std::vector<Rect> faces;
};

// Follows one stream, from one thread at a time. Size, format and settings may change between frames.
class Detector {
 public:
  Detector();
  ~Detector();

  // Reads `frame` and draws `settings.output` into `out`, which has the same size and other memory.
  // `classifier` is for the frame's colorimetry. `out` has the frame's format, except that
  //  - mask and probability may also go to grey;
  //  - alpha goes to any 8-bit format with alpha and the frame's colorimetry;
  //  - passthrough draws nothing and ignores `out`.
  // The skin ratio is 0 unless regions or messages are asked for.
  Findings process(const Frame& frame, const std::shared_ptr<const Classifier>& classifier,
                   const Settings& settings, const Hints& hints, const Frame& out);

  // The mask of the last frame that had regions: with Regions::kHands, the hands alone.
  [[nodiscard]] const BitMask& mask() const;

  // The next frame does not follow the last one, as after a seek. Calibration stays.
  void restart();

  // The same, and gives up its threads and buffers. The shared tables stay, so that starting again is quick.
  void release();

 private:
  class Stages;
  std::unique_ptr<Stages> stages_;
};

}  // namespace skin
