#include "depth/hand_cutter.h"

#include <algorithm>
#include <utility>

#include "util/morphology.h"

namespace skin {
namespace {

// How many pixels depth may be out of line with colour.
int misalignment(Size frame) {
  return std::clamp(std::max(frame.width, frame.height) / 80, 4, 16);
}

}  // namespace

Region HandCutter::cut(const Blobs& skin, const DepthMap& depth, const Target& target, BitMask& hands) {
  const int blob = skin.blob_at(target.seed);
  box_ = skin.blobs()[blob].box;
  const Point seed{target.seed.x - box_.x, target.seed.y - box_.y};
  classify(skin, blob, depth, target.depths, hands);

  // Unknown depth may lie across a hand, so it connects.
  halo_ = core_;
  halo_ |= unknown_;
  keep_part_at(seed, halo_);
  core_ &= halo_;

  drop_other_things(misalignment(hands.size()));
  Blob hand = keep_part_at(seed, hand_);
  shape_.measure(hand_, hand.box, seed);
  const Point palm = shape_.palm();
  if (const std::optional<Wrist> wrist = target.cut_forearm ? shape_.wrist() : std::nullopt) {
    drop_beyond(*wrist);
    hand = keep_part_at(palm, hand_);
  }
  const auto [box, area] = hand;
  if (area < target.least_area) return {};

  const int part = parts_.blob_at(palm);
  for (const Run& run : parts_.runs()) {
    if (run.blob == part) hands.fill(box_.x + run.begin, box_.x + run.end, box_.y + run.y);
  }
  core_ &= hand_;
  return {.type = RegionType::kHand,
          .box = {box_.x + box.x, box_.y + box.y, box.width, box.height},
          .area = area,
          .confidence = static_cast<double>(count_pixels(core_)) / area,
          .palm = {box_.x + palm.x, box_.y + palm.y}};
}

void HandCutter::classify(const Blobs& skin, int blob, const DepthMap& depth, DepthInterval depths,
                          const BitMask& hands) {
  for (BitMask* mask : {&hand_, &core_, &unknown_, &scratch_}) {
    mask->resize({box_.width, box_.height});
    mask->clear();
  }
  for (const Run& run : skin.runs()) {
    if (run.blob != blob) continue;
    const DepthMap::Row row = depth.row(run.y);
    const int y = run.y - box_.y;
    // A word at a time, so that the bits gather in registers.
    for (int x = run.begin; x < run.end;) {
      const int word = (x - box_.x) / BitMask::kWordBits;
      const int left = box_.x + word * BitMask::kWordBits;
      uint64_t free = 0;
      uint64_t core = 0;
      uint64_t unknown = 0;
      for (const int end = std::min(run.end, left + BitMask::kWordBits); x < end; ++x) {
        const int distance = row[x];
        const uint64_t bit = uint64_t{!hands.at(x, run.y)} << (x - left);
        free |= bit;
        core |= depths.contains(distance) ? bit : 0;
        unknown |= distance == 0 ? bit : 0;
      }
      hand_.row(y)[word] |= free;
      core_.row(y)[word] |= core;
      unknown_.row(y)[word] |= unknown;
    }
  }
}

// Skin within `reach` of the core is the hand's fringe, whatever its depth, unless it is the edge of
// something that goes on beyond that, such as a face or an arm.
void HandCutter::drop_other_things(int reach) {
  halo_ = core_;
  grow(halo_, hand_, reach);
  others_ = hand_;
  others_ -= halo_;
  others_ -= unknown_;

  // Unknown depth may be a finger, but not if it is larger than the core, or if it borders on another thing:
  // then it is the hand's shadow on that.
  unknown_ -= halo_;
  parts_.find(unknown_);
  dilate(others_, halo_, alone_);
  std::vector<bool> is_other(parts_.blobs().size());
  const int64_t core_area = count_pixels(core_);
  for (const Run& run : parts_.runs()) {
    if (parts_.blobs()[run.blob].area > core_area || halo_.at(run.begin, run.y) ||
        halo_.at(run.end - 1, run.y))
      is_other[run.blob] = true;
  }
  for (const Run& run : parts_.runs()) {
    if (is_other[run.blob]) others_.fill(run.begin, run.end, run.y);
  }

  halo_ = hand_;
  halo_ -= core_;
  grow(others_, halo_, reach);
  hand_ -= others_;
}

void HandCutter::drop_beyond(const Wrist& wrist) {
  parts_.find(hand_);
  hand_.clear();
  for (const Run& run : parts_.runs()) {
    const Run kept = wrist.cut(run);
    hand_.fill(kept.begin, kept.end, kept.y);
  }
}

Blob HandCutter::keep_part_at(Point pixel, BitMask& mask) {
  parts_.find(mask);
  const int part = parts_.blob_at(pixel);
  mask.clear();
  for (const Run& run : parts_.runs()) {
    if (run.blob == part) mask.fill(run.begin, run.end, run.y);
  }
  return parts_.blobs()[part];
}

void HandCutter::grow(BitMask& mask, const BitMask& within, int steps) {
  for (int step = 0; step < steps; ++step) {
    dilate(mask, scratch_, alone_);
    scratch_ &= within;
    std::swap(mask, scratch_);
  }
}

}  // namespace skin
