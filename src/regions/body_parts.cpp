#include "regions/body_parts.h"

#include <algorithm>
#include <numeric>

#include "decide/decide_kernels.h"
#include "regions/hand_shape.h"
#include "score/score_kernels.h"
#include "util/morphology.h"

namespace skin {
namespace {

// A cell's chance.
constexpr double kMaybeHead = 0.5;
constexpr double kMaybeHand = 0.6;

// A piece's mean chance. A fist looks a little like a face, so a face must be surer than a hand.
constexpr double kSureFace = 0.88;
constexpr double kLikelyFace = 0.75;  // enough for the likeliest piece
constexpr double kSureSkin = 0.6;
constexpr double kSureHand = 0.7;
constexpr double kSureHandAtFace = 0.75;
constexpr double kSureSecondHand = 0.85;
constexpr double kAllowanceForAKnownHand = 0.15;

// A hand that no longer looks like one, as from the side, is believed a little less on each frame.
constexpr double kFading = 0.975;
constexpr double kFaintestHand = 0.25;

constexpr double kLeastShareOfLargest = 0.1;  // by area
constexpr double kFaceHeightPerWidth = 1.35;
constexpr int kSamplesAlongHand = 48;

using Piece = std::vector<Run>;

Blob extent_of(const Piece& piece) {
  Blob extent;
  for (const Run& run : piece) extent.include(run);
  return extent;
}

int area_of(const Piece& piece) {
  return extent_of(piece).area;
}

double mean_chance(const Grid<int16_t>& chances, const Piece& piece) {
  double sum = 0;
  for (const Run& run : piece)
    sum += std::reduce(chances.row(run.y) + run.begin, chances.row(run.y) + run.end, 0);
  return sum / kCertain / area_of(piece);
}

BitMask likelier_than(const Grid<int16_t>& chances, double least, const BitMask& among) {
  BitMask cells = among;
  for (int y = 0; y < cells.size().height; ++y)
    compare_scores(chances.row(y), static_cast<Score>(least * kCertain), cells.size().width,
                   cells.bytes(0, y));
  return cells &= among;
}

BitMask mask_of(const Piece& piece, Size grid) {
  BitMask cells;
  cells.resize(grid);
  for (const Run& run : piece) cells.fill(run.begin, run.end, run.y);
  return cells;
}

Blobs blobs_of(const BitMask& cells) {
  Blobs blobs;
  blobs.find(cells);
  return blobs;
}

// The runs that are in each blob of `groups`, which covers them all.
std::vector<Piece> group_runs(const std::vector<Run>& runs, const Blobs& groups, double least_cells) {
  std::vector<Piece> pieces(groups.blobs().size());
  for (const Run& run : runs) pieces[groups.blob_at({run.begin, run.y})].push_back(run);
  std::erase_if(pieces, [&](const Piece& piece) { return area_of(piece) < least_cells; });
  return pieces;
}

std::vector<Piece> pieces_of(const BitMask& cells, double least_cells) {
  const Blobs blobs = blobs_of(cells);
  return group_runs(blobs.runs(), blobs, least_cells);
}

// Takes each face and its neck out of `rest`.
std::vector<BodyPart> find_faces(const PartChances& chances, double least_cells, BitMask& rest) {
  const BitMask cells = likelier_than(chances.head, kMaybeHead, chances.skin);
  BitMask joined;  // glasses and beards cut a face into pieces
  Workers alone(1);
  dilate(cells, joined, alone);

  std::vector<BodyPart> faces;
  double likeliest = 0;
  for (const Piece& piece : group_runs(blobs_of(cells).runs(), blobs_of(joined), least_cells)) {
    if (mean_chance(chances.truly_skin, piece) < kSureSkin) continue;
    faces.push_back({RegionType::kFace, piece, mean_chance(chances.head, piece)});
    likeliest = std::max(likeliest, faces.back().confidence);
  }
  std::erase_if(faces, [&](const BodyPart& face) {
    return face.confidence < std::clamp(likeliest, kLikelyFace, kSureFace);
  });
  for (BodyPart& face : faces) {
    rest -= mask_of(face.cells, rest.size());
    const Rect box = extent_of(face.cells).box;
    std::erase_if(face.cells,
                  [&](const Run& run) { return run.y - box.y > kFaceHeightPerWidth * box.width; });
  }
  return faces;
}

// What looks like a head but is in no face is most likely a fist.
Grid<int16_t> hand_or_fist(const PartChances& chances) {
  Grid<int16_t> either = chances.hand;
  for (int i = 0, count = either.count(); i < count; ++i)
    either[i] = static_cast<int16_t>(std::min(either[i] + (chances.head[i] * 11 >> 4), kCertain));
  return either;
}

// The network ends most hands at the wrist. Where it does not, the outline may.
BodyPart cut_at_wrist(Piece piece, Size grid) {
  HandShape shape(kSamplesAlongHand);
  shape.measure(mask_of(piece, grid), extent_of(piece).box, {piece[0].begin, piece[0].y});
  if (const std::optional<Wrist> wrist = shape.wrist()) {
    for (Run& run : piece) run = wrist->cut(run);
    std::erase_if(piece, [](const Run& run) { return run.begin == run.end; });
  }
  return {RegionType::kHand, std::move(piece), 0, shape.palm()};
}

// What is left of a known hand's box is that hand, unless one of `hands` is there with half its area or more.
void carry_over(const KnownHand& known, const BitMask& limbs, double least_cells,
                std::vector<BodyPart>& hands) {
  if (known.confidence < kFaintestHand) return;
  const auto [left, top, width, height] = known.box;
  Piece box;
  for (int y = top; y < top + height; ++y) box.push_back({y, left, left + width, 0});
  BitMask cells = mask_of(box, limbs.size());
  cells &= limbs;
  const std::vector<Piece> pieces = pieces_of(cells, least_cells);
  if (pieces.empty()) return;
  const Piece& largest = *std::ranges::max_element(pieces, {}, area_of);

  const auto is_there = [&](const BodyPart& hand) {
    const Rect shared = extent_of(hand.cells).box & known.box;
    return shared.width * shared.height > 0;
  };
  const auto takes_its_place = [&](const BodyPart& hand) {
    return is_there(hand) && 2 * area_of(hand.cells) >= area_of(largest);
  };
  if (std::ranges::any_of(hands, takes_its_place)) return;
  std::erase_if(hands, is_there);
  hands.push_back(cut_at_wrist(largest, limbs.size()));
  hands.back().confidence = kFading * known.confidence;
}

// An arm has one hand. A doubtful second one is a patch of its forearm, or of the hand itself.
void drop_second_hands(const BitMask& limbs, std::vector<BodyPart>& hands) {
  if (hands.size() < 2) return;
  const Blobs arms = blobs_of(limbs);
  const auto arm_of = [&](const BodyPart& hand) {
    return arms.blob_at({hand.cells[0].begin, hand.cells[0].y});
  };
  std::vector<int> largest(arms.blobs().size());
  for (const BodyPart& hand : hands)
    largest[arm_of(hand)] = std::max(largest[arm_of(hand)], area_of(hand.cells));
  std::erase_if(hands, [&](const BodyPart& hand) {
    return hand.confidence < kSureSecondHand && area_of(hand.cells) < largest[arm_of(hand)];
  });
}

// In a face's box, or on the neck below it.
bool lies_at(const BodyPart& face, Point cell) {
  Rect with_neck = extent_of(face.cells).box;
  with_neck.height = with_neck.height * 7 / 4;
  return with_neck.contains(cell);
}

}  // namespace

std::vector<BodyPart> find_body_parts(const PartChances& chances, double least_cells) {
  BitMask limbs = chances.skin;
  const std::vector<BodyPart> faces = find_faces(chances, least_cells, limbs);

  const Grid<int16_t> hand_chances = hand_or_fist(chances);
  const BitMask cells = likelier_than(hand_chances, kMaybeHand, limbs);
  std::vector<BodyPart> parts;
  for (Piece& piece : pieces_of(cells, least_cells)) {
    BodyPart hand = cut_at_wrist(std::move(piece), cells.size());
    hand.confidence = mean_chance(hand_chances, hand.cells);
    const bool at_face =
        std::ranges::any_of(faces, [&](const BodyPart& face) { return lies_at(face, hand.palm); });
    const bool was_hand = std::ranges::any_of(
        chances.hands_before, [&](const KnownHand& known) { return known.box.contains(hand.palm); });
    const double allowance = was_hand ? kAllowanceForAKnownHand : 0;
    if (hand.confidence + allowance > (at_face ? kSureHandAtFace : kSureHand) &&
        mean_chance(chances.truly_skin, hand.cells) + allowance > kSureSkin) {
      parts.push_back(std::move(hand));
    }
  }
  for (const KnownHand& known : chances.hands_before) carry_over(known, limbs, least_cells, parts);
  drop_second_hands(limbs, parts);
  parts.insert(parts.end(), faces.begin(), faces.end());

  // What is small beside the largest hand or face is a stray patch more often than a hand.
  double least_hand = least_cells;
  for (const BodyPart& part : parts)
    least_hand = std::max(least_hand, kLeastShareOfLargest * area_of(part.cells));
  std::erase_if(parts, [&](const BodyPart& part) {
    return part.type == RegionType::kHand && area_of(part.cells) < least_hand;
  });
  return parts;
}

}  // namespace skin
