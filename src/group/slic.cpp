#include "group/slic.h"

#include <algorithm>

#include "model/log_odds.h"
#include "score/score_kernels.h"
#include "view/reader.h"

namespace skin {
namespace {

constexpr int kProbability = kCoordinates;

}  // namespace

int Slic::Axis::sample(int index, int per_cell) const {
  return static_cast<int>((2 * int64_t{index} + 1) * pixels / (2 * int64_t{cells} * per_cell));
}

void Slic::group(const Frame& frame, const ScoreField& field, float shift, const Settings& settings,
                 Workers& workers) {
  const int size = superpixel_size(settings, frame.size);
  const auto cut_up = [size](int pixels) { return Axis{pixels, std::max(1, (pixels + size / 2) / size)}; };
  frame_ = frame;
  across_ = cut_up(frame.size.width);
  down_ = cut_up(frame.size.height);
  side_ = size < 8 ? 4 : 8;  // either way, a cell's samples fill whole vectors
  space_weight_ = static_cast<float>(settings.compactness / size);
  xs_.resize(frame.size.width + kSlack);
  for (size_t x = 0; x < xs_.size(); ++x) xs_[x] = static_cast<float>(x) * space_weight_;

  const int cells = across_.cells * down_.cells;
  for (std::vector<float>& values : samples_) values.resize(first_sample(cells));
  sample_labels_.resize(first_sample(cells));
  centres_.resize(cells);
  scores_.resize(cells);

  workers.split(down_.cells,
                [&](int begin, int end) { take_samples(field, shift, begin * side_, end * side_); });
  move_centres();
  for (int pass = 0; pass < settings.iterations; ++pass) {
    workers.split(down_.cells, [&](int begin, int end) {
      for (int cell = begin * across_.cells; cell < end * across_.cells; ++cell) assign_samples(cell);
    });
    move_centres();
  }
}

// Each sample starts in its own cell's superpixel.
void Slic::take_samples(const ScoreField& field, float shift, int begin_row, int end_row) {
  const int count = across_.cells * side_;
  std::vector<int> columns(count);
  for (int i = 0; i < count; ++i) columns[i] = across_.sample(i, side_);
  std::array<std::vector<uint8_t>, 3> colours;
  std::array<std::vector<float>, kCoordinates + 1> values;
  for (auto& component : colours) component.resize(count + kSlack);
  for (auto& coordinate : values) coordinate.resize(count + kSlack);
  for (int i = 0; i < count; ++i) values[3][i] = xs_[columns[i]];

  PixelBuffer scratch;
  SpanBuffer<float> scores;
  for (int row = begin_row; row < end_row; ++row) {
    const int y = down_.sample(row, side_);
    int next = 0;
    for_each_span(0, across_.pixels, [&](int x, int length) {
      const Pixels rgb = read_rgb(frame_, x, y, length, scratch);
      field.score(x, y, length, scores.data());
      for (; next < count && columns[next] < x + length; ++next) {
        for (int c = 0; c < 3; ++c) colours[c][next] = rgb[c][columns[next] - x];
        values[kProbability][next] = scores[columns[next] - x];
      }
    });
    to_lab({colours[0].data(), colours[1].data(), colours[2].data()}, count,
           {values[0].data(), values[1].data(), values[2].data()});
    to_probabilities(shift, count, values[kProbability].data());
    std::ranges::fill(values[4], static_cast<float>(y) * space_weight_);

    for (int column = 0; column < across_.cells; ++column) {
      const int cell = row / side_ * across_.cells + column;
      const size_t first = first_sample(cell) + static_cast<size_t>(row % side_) * side_;
      for (size_t k = 0; k < values.size(); ++k) {
        std::copy_n(&values[k][static_cast<size_t>(column) * side_], side_, &samples_[k][first]);
      }
      std::fill_n(&sample_labels_[first], side_, cell);
    }
  }
}

void Slic::assign_samples(int cell) {
  std::array<const float*, kCoordinates> points{};
  for (int axis = 0; axis < kCoordinates; ++axis) points[axis] = &samples_[axis][first_sample(cell)];
  find_nearest(neighbours(cell % across_.cells, cell / across_.cells).view(), points, side_ * side_,
               &sample_labels_[first_sample(cell)]);
}

// One thread adds them up, so that rounding does not depend on how many there are.
void Slic::move_centres() {
  totals_.assign(centres_.size(), {});
  for (size_t i = 0; i < sample_labels_.size(); ++i) {
    Total& total = totals_[sample_labels_[i]];
    for (size_t k = 0; k < samples_.size(); ++k) total.sums[k] += samples_[k][i];
    ++total.count;
  }
  for (int32_t label = 0; label < std::ssize(centres_); ++label) {
    const auto& [sums, count] = totals_[label];
    if (count == 0) continue;
    centres_[label].label = label;
    for (int axis = 0; axis < kCoordinates; ++axis) centres_[label].position[axis] = sums[axis] / count;
    scores_[label] = static_cast<float>(logit(sums[kProbability] / count));
  }
}

template <class Visit>
void Slic::visit_neighbours(int column, int row, const Visit& visit) const {
  for (int y = std::max(row - 1, 0); y < std::min(row + 2, down_.cells); ++y) {
    for (int x = std::max(column - 1, 0); x < std::min(column + 2, across_.cells); ++x)
      visit(y * across_.cells + x);
  }
}

Slic::Neighbours Slic::neighbours(int column, int row) const {
  Neighbours found;
  visit_neighbours(column, row, [&](int cell) { found.centres[found.count++] = centres_[cell]; });
  return found;
}

void Slic::label(int x, int y, int count, int32_t* labels) const {
  PixelBuffer scratch;
  std::array<SpanBuffer<float>, 3> lab;
  SpanBuffer<float> ys;
  to_lab(read_rgb(frame_, x, y, count, scratch), count, {lab[0].data(), lab[1].data(), lab[2].data()});
  // A cell may start anywhere, so its last vector can reach past what to_lab() wrote.
  for (SpanBuffer<float>& values : lab) std::fill_n(&values[count], kSlack / sizeof(float), 0);
  std::fill_n(ys.begin(), count + kSlack, static_cast<float>(y) * space_weight_);
  const int row = down_.cell_at(y);
  for (int column = across_.cell_at(x), done = 0; done < count; ++column) {
    const int end = std::min(count, across_.start(column + 1) - x);
    find_nearest(neighbours(column, row).view(),
                 {&lab[0][done], &lab[1][done], &lab[2][done], &xs_[x + done], ys.data()}, end - done,
                 labels + done);
    done = end;
  }
}

int Slic::bound(int y, std::span<Bounds> tiles) const {
  const int row = down_.cell_at(y);
  std::ranges::fill(tiles, kNothing);
  for (int column = 0; column < across_.cells; ++column) {
    Bounds bounds = kNothing;
    visit_neighbours(column, row, [&](int cell) { bounds.include({scores_[cell], scores_[cell]}); });
    for (int tile = across_.start(column) / kTile; tile * kTile < across_.start(column + 1); ++tile) {
      tiles[tile].include(bounds);
    }
  }
  return down_.start(row + 1);
}

}  // namespace skin
