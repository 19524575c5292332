#pragma once

#include <array>
#include <vector>

#include "group/label_map.h"
#include "group/slic_kernels.h"
#include "util/workers.h"

namespace skin {

struct SlicParameters {
  int size;  // a superpixel's side, in pixels
  float compactness;
  int iterations;
};

// SLIC in real time. Centres settle on 16 samples from each cell of the starting grid. Then each pixel, or on
// a large frame each small square, goes to the nearest centre of the nine cells around it.
class Slic {
 public:
  void label(const Frame& frame, const SlicParameters& parameters, LabelMap& map, Workers& workers);

 private:
  static constexpr int kSide = 4;
  static constexpr int kSamples = kSide * kSide;

  // Cuts one side of the frame into cells of nearly equal length.
  struct Axis {
    int pixels = 1;
    int cells = 1;

    [[nodiscard]] int cell_at(int pixel) const { return pixel * cells / pixels; }
    [[nodiscard]] int start(int cell) const { return divide_up(cell * pixels, cells); }
    [[nodiscard]] int sample(int index) const;
  };

  struct Cell {
    std::array<std::array<uint8_t, kSamples>, 3> colours;
    std::array<float, kSamples> xs;
    std::array<float, kSamples> ys;
    std::array<int32_t, kSamples> labels;
    std::array<const Centre*, 9> nearby;
    size_t nearby_count;
  };

  struct Total {
    std::array<float, kCoordinates> sums{};
    float count = 0;
  };

  void sample_cells(const Frame& frame, int row);
  void find_nearby_centres(int column, int row);
  void assign_samples(Cell& cell) const;
  void move_centres();
  void label_row(const Frame& frame, int row, LabelMap& map) const;

  Axis across_;
  Axis down_;
  ColourMap to_lab_;
  float space_weight_ = 0;  // compactness over size
  std::vector<int> sample_xs_;
  std::vector<float> label_xs_;  // scaled, for each column of the map
  std::vector<int> cell_ends_;   // in columns of the map
  std::vector<Cell> cells_;
  std::vector<Total> totals_;
  std::vector<Centre> centres_;
};

}  // namespace skin
