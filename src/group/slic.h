#pragma once

#include <array>
#include <vector>

#include "group/grouping.h"
#include "group/slic_kernels.h"

namespace skin {

// SLIC in real time. Centres settle on a few samples from each cell of the starting grid. A pixel belongs
// to the nearest centre of the nine cells around it, which is worked out only where those nine disagree.
class Slic : public Grouping {
 public:
  void group(const Frame& frame, const ScoreField& field, float shift, const Settings& settings,
             Workers& workers) override;
  void label(int x, int y, int count, int32_t* labels) const override;
  int bound(int y, std::span<Bounds> tiles) const override;

 private:
  // Cuts one side of the frame into cells of nearly equal length.
  struct Axis {
    int pixels = 1;
    int cells = 1;

    [[nodiscard]] int cell_at(int pixel) const { return pixel * cells / pixels; }
    [[nodiscard]] int start(int cell) const { return divide_up(cell * pixels, cells); }
    [[nodiscard]] int sample(int index, int per_cell) const;
  };

  struct Neighbours {
    std::array<Centre, 9> centres;
    size_t count = 0;

    [[nodiscard]] std::span<const Centre> view() const { return std::span(centres).first(count); }
  };

  struct Total {
    std::array<float, kCoordinates + 1> sums{};
    float count = 0;
  };

  void take_samples(const ScoreField& field, float shift, int begin_row, int end_row);
  void assign_samples(int cell);
  void move_centres();
  template <class Visit>
  void visit_neighbours(int column, int row, const Visit& visit) const;
  [[nodiscard]] Neighbours neighbours(int column, int row) const;
  [[nodiscard]] size_t first_sample(int cell) const { return static_cast<size_t>(cell) * side_ * side_; }

  Frame frame_;
  Axis across_;
  Axis down_;
  int side_ = 0;                                              // samples along a cell's side
  float space_weight_ = 0;                                    // compactness over size
  std::vector<float> xs_;                                     // each column's scaled x
  std::array<std::vector<float>, kCoordinates + 1> samples_;  // cell by cell; the last is the probability
  std::vector<int32_t> sample_labels_;
  std::vector<Total> totals_;
  std::vector<Centre> centres_;
};

}  // namespace skin
