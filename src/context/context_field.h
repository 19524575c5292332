#pragma once

#include <vector>

#include "context/context.h"
#include "score/score_field.h"

namespace skin {

// A context's cells, laid over a frame. It keeps its memory from frame to frame.
class PriorMap {
 public:
  // Where each pixel along one side lies among the cells: see CellColumns.
  struct Axis {
    int pixel_count = 0;
    int cell_count = 0;
    std::vector<int32_t> cells;
    std::vector<int16_t> fractions;
    std::vector<int16_t> picks;

    void fit(int pixels, int cells_along);
  };

  // One tile's width of the band between two rows of cells.
  struct Tile {
    Bounds bounds;
    bool needs_colour;
  };

  void lay(const Cells& cells, Size frame);

  [[nodiscard]] const Axis& across() const { return across_; }
  [[nodiscard]] const Axis& down() const { return down_; }
  [[nodiscard]] const Tile* tiles(int y) const { return tiles_.row(down_.cells[y]); }

 private:
  void bound_band(const Cells& cells, int band);

  Axis across_;
  Axis down_;
  Grid<Tile> tiles_;
};

// Colour scores under a prior that varies by place: shapes from the network, edges from colour.
class ContextField : public ScoreField {
 public:
  ContextField(const ScoreField& colour, const Context& context, const PriorMap& map)
      : ScoreField(colour.size()), colour_(colour), context_(context), map_(map) {}

  void score(int x, int y, int count, Score* scores) const override;
  int bound(int y, std::span<Bounds> tiles) const override;

 private:
  const ScoreField& colour_;
  const Context& context_;
  const PriorMap& map_;
};

}  // namespace skin
