#include "regions/body_parts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "regions/blobs.h"
#include "util/mask_bytes.h"

namespace skin {
namespace {

// Mean chances. A fist looks a little like a face, so a face must be surer than a hand.
constexpr double kSureFace = 0.88;
constexpr double kLikelyFace = 0.75;  // enough for the likeliest piece
constexpr double kSureSkin = 0.6;
constexpr double kSureHand = 0.4;
constexpr double kSureHandAtFace = 0.8;

// Lengths in palm radii, from the palm's centre.
constexpr float kPalmReach = 1.5F;
constexpr float kNearestWrist = 1.0F;
constexpr float kFurthestWrist = 1.75F;
constexpr float kFingertips = 4.2F;

constexpr double kLeastShareOfLargest = 0.1;  // by area
constexpr double kFaceHeightPerWidth = 1.35;

struct Piece {
  cv::Rect box;
  cv::Mat1b cells;
};

// The connected parts of `cells`, where gaps of up to 2 * `bridge` cells do not divide.
std::vector<Piece> pieces_of(const cv::Mat1b& cells, int bridge, double least_cells) {
  cv::Mat1b joined = cells.clone();
  if (bridge > 0) cv::dilate(cells, joined, cv::Mat(), {-1, -1}, bridge);
  BitMask bits;
  pack_mask({kGrey, {joined.cols, joined.rows}, {joined.data}, {joined.cols}}, bits);
  Blobs blobs;
  blobs.find(bits);
  std::vector<Piece> pieces;
  for (const auto& [box, area] : blobs.blobs()) {
    pieces.push_back({{box.x, box.y, box.width, box.height}, {}});
    if (area >= least_cells) pieces.back().cells = cv::Mat1b::zeros(box.height, box.width);
  }
  for (const Run& run : blobs.runs()) {
    auto& [box, own] = pieces[run.blob];
    if (!own.empty())
      std::copy_n(&cells(run.y, run.begin), run.end - run.begin, &own(run.y - box.y, run.begin - box.x));
  }
  std::erase_if(pieces, [&](const Piece& piece) {
    return piece.cells.empty() || cv::countNonZero(piece.cells) < least_cells;
  });
  return pieces;
}

BodyPart trimmed(RegionType type, const Piece& piece, double confidence) {
  const cv::Rect used = cv::boundingRect(piece.cells);
  return {type, used + piece.box.tl(), piece.cells(used), confidence};
}

template <class Visit>
void for_each_cell(const Piece& piece, const Visit& visit) {
  for (int y = 0; y < piece.box.height; ++y) {
    for (int x = 0; x < piece.box.width; ++x) {
      if (piece.cells(y, x) != 0) visit(cv::Point(x, y));
    }
  }
}

// A hand, and maybe its arm. Its places are relative to its box.
class Limb {
 public:
  Limb(Piece piece, const PartChances& chances)
      : piece_(std::move(piece)), hand_(chances.hand(piece_.box)), head_(chances.head(piece_.box)) {
    cv::Mat1b bordered;
    cv::copyMakeBorder(piece_.cells, bordered, 1, 1, 1, 1, cv::BORDER_CONSTANT | cv::BORDER_ISOLATED, 0);
    cv::distanceTransform(bordered, depth_, cv::DIST_L2, cv::DIST_MASK_5);
    depth_ = depth_(cv::Rect({1, 1}, piece_.box.size()));
    find_palm();
  }

  BodyPart cut_at_wrist() {
    const cv::Point2f arm = arm_direction();
    const float wrist = wrist_distance(arm);
    double chance = 0;
    int counted = 0;
    for_each_cell(piece_, [&](cv::Point cell) {
      const cv::Point2f offset = from_palm(cell);
      if (offset.dot(arm) > wrist || offset.dot(offset) > kFingertips * kFingertips) {
        piece_.cells(cell) = 0;
      } else {
        chance += hand_chance(cell);
        ++counted;
      }
    });
    BodyPart part = trimmed(RegionType::kHand, piece_, chance / counted);
    part.palm = palm_ + piece_.box.tl();
    return part;
  }

 private:
  // What looks like a head here is no face, so it is most likely a fist.
  [[nodiscard]] float hand_chance(cv::Point cell) const { return hand_(cell) + 0.7F * head_(cell); }
  [[nodiscard]] cv::Point2f from_palm(cv::Point cell) const { return cv::Point2f(cell - palm_) / radius_; }

  // The deepest place, favouring what looks like a hand: an elbow may be thicker.
  void find_palm() {
    float best = -1;
    for_each_cell(piece_, [&](cv::Point cell) {
      const float merit = depth_(cell) * (0.4F + hand_chance(cell));
      if (merit > best) palm_ = cell;
      best = std::max(best, merit);
    });
    radius_ = std::max(depth_(palm_), 2.F);
  }

  // Towards the thick parts near the palm that are not hand; zero if there are too few to be an arm.
  [[nodiscard]] cv::Point2f arm_direction() const {
    cv::Point2f pull;
    for_each_cell(piece_, [&](cv::Point cell) {
      const cv::Point2f offset = from_palm(cell);
      const float distance = std::sqrt(offset.dot(offset));
      if (distance > kPalmReach && distance < kFingertips && depth_(cell) > 0.3F * radius_) {
        pull += offset * ((1 - hand_chance(cell)) / distance);
      }
    });
    const float strength = std::sqrt(pull.dot(pull));
    return strength > 0.35F * radius_ * radius_ ? pull / strength : cv::Point2f();
  }

  // Where the limb first comes close to its narrowest.
  [[nodiscard]] float wrist_distance(cv::Point2f arm) const {
    constexpr int kSlices = 4;
    constexpr float kSlice = (kFurthestWrist - kNearestWrist) / (kSlices - 1);
    std::array<float, kSlices> widths{};
    for_each_cell(piece_, [&](cv::Point cell) {
      const long slice = std::lround((from_palm(cell).dot(arm) - kNearestWrist) / kSlice);
      if (slice >= 0 && slice < kSlices) widths[slice] = std::max(widths[slice], depth_(cell));
    });
    const float narrow = 1.1F * std::ranges::min(widths);
    const auto slice =
        std::ranges::find_if(widths, [&](float width) { return width <= narrow; }) - widths.begin();
    return kNearestWrist + kSlice * static_cast<float>(slice);
  }

  Piece piece_;
  cv::Mat1f hand_;
  cv::Mat1f head_;
  cv::Mat1f depth_;  // each cell's distance from the outline
  cv::Point palm_;
  float radius_ = 0;
};

// Skin in a face's box, or the neck below it.
bool lies_at(const BodyPart& face, const BodyPart& hand) {
  const cv::Rect with_neck(face.box.x, face.box.y, face.box.width, face.box.height * 7 / 4);
  return with_neck.contains(hand.palm);
}

}  // namespace

std::vector<BodyPart> find_body_parts(const PartChances& chances, double least_cells) {
  std::vector<BodyPart> faces;
  cv::Mat1b limbs = chances.skin.clone();
  // Glasses and beards cut a face into pieces.
  std::vector<Piece> heads = pieces_of(chances.skin & (chances.head > 0.5), 1, least_cells);
  const auto head_chance = [&](const Piece& piece) {
    return cv::mean(chances.head(piece.box), piece.cells)[0];
  };
  double likeliest = 0;
  for (const Piece& piece : heads) likeliest = std::max(likeliest, head_chance(piece));
  for (Piece& piece : heads) {
    const double chance = head_chance(piece);
    if (chance < std::clamp(likeliest, kLikelyFace, kSureFace)) continue;
    limbs(piece.box).setTo(0, piece.cells);
    const int chin = std::min(piece.box.height, static_cast<int>(kFaceHeightPerWidth * piece.box.width) + 1);
    piece.cells.rowRange(chin, piece.box.height).setTo(0);
    faces.push_back(trimmed(RegionType::kFace, piece, chance));
  }

  std::vector<BodyPart> parts;
  for (Piece& piece : pieces_of(limbs, 0, least_cells)) {
    BodyPart hand = Limb(std::move(piece), chances).cut_at_wrist();
    if (cv::mean(chances.truly_skin(hand.box), hand.cells)[0] < kSureSkin) continue;
    const bool at_face =
        std::ranges::any_of(faces, [&](const BodyPart& face) { return lies_at(face, hand); });
    if (hand.confidence > (at_face ? kSureHandAtFace : kSureHand) &&
        cv::countNonZero(hand.cells) >= least_cells) {
      parts.push_back(std::move(hand));
    }
  }
  parts.insert(parts.end(), faces.begin(), faces.end());

  // What is small beside the largest hand or face is a stray patch more often than a hand.
  int largest = 0;
  for (const BodyPart& part : parts) largest = std::max(largest, cv::countNonZero(part.cells));
  std::erase_if(parts, [&](const BodyPart& part) {
    return part.type == RegionType::kHand && cv::countNonZero(part.cells) < kLeastShareOfLargest * largest;
  });
  return parts;
}

}  // namespace skin
