// What an element reported, as plain values.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "picture.h"

namespace test {

struct Box {
  int x, y, width, height;

  [[nodiscard]] bool contains(int column, int row) const {
    return column >= x && column < x + width && row >= y && row < y + height;
  }
  bool operator==(const Box&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const Box& box) {
    return out << box.width << 'x' << box.height << '+' << box.x << '+' << box.y;
  }
};

struct Reported {
  std::string type;
  Box box;
  std::map<std::string, double> fields;  // a meta's other parameters are there as "structure.field"

  bool operator==(const Reported&) const = default;
};

std::vector<Reported> region_metas(GstBuffer* buffer);
std::vector<Reported> regions_in(GstMessage* message);
std::vector<Box> boxes(const std::vector<Reported>& regions);

}  // namespace test
