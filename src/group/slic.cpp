#include "group/slic.h"

#include <algorithm>

#include "view/reader.h"
#include "view/sample_kernels.h"

namespace skin {
namespace {

// Squares stay too small to see, beside the frame and beside a superpixel.
int label_shift(Size frame, int size) {
  const int side = std::min(std::min(frame.width, frame.height) / 360, size / 4);
  if (side >= 4) return 2;
  return side >= 2 ? 1 : 0;
}

// Every (1 << shift)th pixel of a span.
Pixels read_thinned(const Frame& frame, int x, int y, int count, int shift, PixelBuffer& scratch) {
  if (shift == 0) return read_pixels(frame, x, y, count, scratch);
  Pixels pixels{};
  for (int c = 0; c < 3; ++c) {
    const Component& layout = frame.format.components[c];
    uint8_t* out = scratch.components[c].data();
    pixels[c] = read_samples(frame, c, x >> layout.x_shift, y >> layout.y_shift,
                             (count + layout.x_shift) >> layout.x_shift, out);
    if (shift == layout.x_shift) continue;
    unpack(pixels[c], 1 << (shift - layout.x_shift), 0, divide_up(count, 1 << shift), out);
    pixels[c] = out;
  }
  return pixels;
}

}  // namespace

int Slic::Axis::sample(int index) const {
  return static_cast<int>((2 * int64_t{index} + 1) * pixels / (2 * int64_t{cells} * kSide));
}

void Slic::label(const Frame& frame, const SlicParameters& parameters, LabelMap& map, Workers& workers) {
  const auto cut_up = [size = parameters.size](int pixels) {
    return Axis{pixels, std::max(1, (pixels + size / 2) / size)};
  };
  across_ = cut_up(frame.size.width);
  down_ = cut_up(frame.size.height);
  to_lab_ = to_rgb(frame.format.colorimetry).then(kRgbToLab);
  space_weight_ = parameters.compactness / static_cast<float>(parameters.size);
  map.shift = label_shift(frame.size, parameters.size);
  map.count = across_.cells * down_.cells;
  map.labels.resize(
      {divide_up(frame.size.width, 1 << map.shift), divide_up(frame.size.height, 1 << map.shift)});

  cells_.resize(map.count);
  centres_.resize(map.count);
  sample_xs_.resize(static_cast<size_t>(across_.cells) * kSide);
  label_xs_.resize(map.labels.size().width + kSlack);
  cell_ends_.resize(across_.cells);
  for (int i = 0; i < std::ssize(sample_xs_); ++i) sample_xs_[i] = across_.sample(i);
  for (size_t i = 0; i < label_xs_.size(); ++i)
    label_xs_[i] = static_cast<float>(i << map.shift) * space_weight_;
  for (int i = 0; i < across_.cells; ++i) cell_ends_[i] = divide_up(across_.start(i + 1), 1 << map.shift);

  workers.split(down_.cells, [&](int begin, int end) {
    for (int row = begin; row < end; ++row) sample_cells(frame, row);
  });
  move_centres();
  for (int pass = 0; pass < parameters.iterations; ++pass) {
    workers.split(map.count, [&](int begin, int end) {
      for (int cell = begin; cell < end; ++cell) assign_samples(cells_[cell]);
    });
    move_centres();
  }
  workers.split(map.labels.size().height, [&](int begin, int end) {
    for (int row = begin; row < end; ++row) label_row(frame, row, map);
  });
}

// Each sample starts in its own cell's superpixel.
void Slic::sample_cells(const Frame& frame, int row) {
  const int first_cell = row * across_.cells;
  PixelBuffer scratch;
  for (int line = 0; line < kSide; ++line) {
    const int y = down_.sample(row * kSide + line);
    size_t next = 0;
    for_each_span(0, across_.pixels, [&](int x, int count) {
      const Pixels pixels = read_pixels(frame, x, y, count, scratch);
      for (; next < sample_xs_.size() && sample_xs_[next] < x + count; ++next) {
        Cell& cell = cells_[first_cell + next / kSide];
        const size_t sample = line * kSide + next % kSide;
        for (int c = 0; c < 3; ++c) cell.colours[c][sample] = pixels[c][sample_xs_[next] - x];
        cell.xs[sample] = static_cast<float>(sample_xs_[next]) * space_weight_;
        cell.ys[sample] = static_cast<float>(y) * space_weight_;
      }
    });
  }
  for (int column = 0; column < across_.cells; ++column) {
    cells_[first_cell + column].labels.fill(first_cell + column);
    find_nearby_centres(column, row);
  }
}

void Slic::find_nearby_centres(int column, int row) {
  Cell& cell = cells_[row * across_.cells + column];
  cell.nearby_count = 0;
  for (int y = std::max(row - 1, 0); y < std::min(row + 2, down_.cells); ++y) {
    for (int x = std::max(column - 1, 0); x < std::min(column + 2, across_.cells); ++x) {
      cell.nearby[cell.nearby_count++] = &centres_[y * across_.cells + x];
    }
  }
}

void Slic::assign_samples(Cell& cell) const {
  const Points points{{cell.colours[0].data(), cell.colours[1].data(), cell.colours[2].data()},
                      cell.xs.data(),
                      cell.ys.data()};
  find_nearest({cell.nearby.data(), cell.nearby_count}, to_lab_, points, kSamples, cell.labels.data());
}

// One thread adds up, so that rounding does not depend on how many there are.
void Slic::move_centres() {
  totals_.assign(centres_.size(), {});
  for (const Cell& cell : cells_) {
    for (int i = 0; i < kSamples; ++i) {
      auto& [sums, count] = totals_[cell.labels[i]];
      for (int c = 0; c < 3; ++c) sums[c] += static_cast<float>(cell.colours[c][i]);
      sums[3] += cell.xs[i];
      sums[4] += cell.ys[i];
      ++count;
    }
  }
  for (int32_t label = 0; label < std::ssize(centres_); ++label) {
    const auto& [sums, count] = totals_[label];
    if (count == 0) continue;
    const auto [l, a, b] = to_lab_({sums[0] / count, sums[1] / count, sums[2] / count});
    centres_[label] = {{l, a, b, sums[3] / count, sums[4] / count}, label};
  }
}

void Slic::label_row(const Frame& frame, int row, LabelMap& map) const {
  const int y = row << map.shift;
  const Cell* cells = &cells_[static_cast<size_t>(down_.cell_at(y)) * across_.cells];
  PixelBuffer scratch{};
  PixelBuffer padded{};  // a cell starts anywhere, so its last vector can reach past the span's
  SpanBuffer<int32_t> labels;
  SpanBuffer<float> ys;
  ys.fill(static_cast<float>(y) * space_weight_);
  int column = 0;
  for_each_span(0, across_.pixels, [&](int x, int length) {
    const int first = x >> map.shift;
    const int count = divide_up(length, 1 << map.shift);
    const Pixels pixels = read_thinned(frame, x, y, length, map.shift, scratch);
    auto& [red, green, blue] = padded.components;
    for (int c = 0; c < 3; ++c) std::copy_n(pixels[c], count, padded.components[c].begin());
    for (int done = 0; done < count;) {
      while (cell_ends_[column] <= first + done) ++column;
      const int end = std::min(count, cell_ends_[column] - first);
      const Points points{{&red[done], &green[done], &blue[done]}, &label_xs_[first + done], ys.data()};
      find_nearest({cells[column].nearby.data(), cells[column].nearby_count}, to_lab_, points, end - done,
                   &labels[done]);
      done = end;
    }
    std::copy_n(labels.begin(), count, map.labels.row(row) + first);
  });
}

}  // namespace skin
