#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "util/span.h"
#include "view/frame.h"

namespace skin {

// One bit a pixel, lowest bit leftmost. Bits past a row's end are clear, and so are the words around
// each row, which lets kernels read one word before it and a whole vector past it.
class BitMask {
 public:
  static constexpr int kWordBits = 64;

  // Contents stay if the size does; otherwise they are cleared.
  void resize(Size size) {
    if (size == size_) return;
    stride_ = divide_up(divide_up(size.width, kWordBits), kVectorWords) * kVectorWords + 1;
    words_.assign(stride_ * size.height + 1, 0);
    size_ = size;
  }

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int words_per_row() const { return divide_up(size_.width, kWordBits); }
  [[nodiscard]] uint64_t* row(int y) { return &words_[1 + y * stride_]; }
  [[nodiscard]] const uint64_t* row(int y) const { return &words_[1 + y * stride_]; }

  // The byte that holds pixel (x, y).
  [[nodiscard]] uint8_t* bytes(int x, int y) { return reinterpret_cast<uint8_t*>(row(y)) + x / 8; }
  [[nodiscard]] const uint8_t* bytes(int x, int y) const {
    return reinterpret_cast<const uint8_t*>(row(y)) + x / 8;
  }

  [[nodiscard]] bool at(int x, int y) const { return (*bytes(x, y) >> (x % 8) & 1) != 0; }
  void set(int x, int y) { *bytes(x, y) |= 1 << (x % 8); }
  void fill(int begin, int end, int y) {
    for (int x = begin; x < end; x = (x / kWordBits + 1) * kWordBits) {
      row(y)[x / kWordBits] |= ~uint64_t{0} >> std::max(0, kWordBits - (end - x)) << (x % kWordBits);
    }
  }
  void clear() { std::ranges::fill(words_, 0); }

  // Clears what a kernel wrote past the end of the row.
  void trim(int y) { row(y)[words_per_row() - 1] &= ~uint64_t{0} >> (-size_.width & (kWordBits - 1)); }

  bool operator==(const BitMask&) const = default;

  // With a mask of the same size.
  BitMask& operator&=(const BitMask& other) { return combine(other, std::bit_and()); }
  BitMask& operator|=(const BitMask& other) { return combine(other, std::bit_or()); }
  BitMask& operator-=(const BitMask& other) {
    return combine(other, [](uint64_t kept, uint64_t dropped) { return kept & ~dropped; });
  }

 private:
  template <class Operation>
  BitMask& combine(const BitMask& other, const Operation& operation) {
    std::ranges::transform(words_, other.words_, words_.begin(), operation);
    return *this;
  }

  static constexpr int kVectorWords = kSlack / sizeof(uint64_t);

  Size size_;
  size_t stride_ = 0;
  std::vector<uint64_t> words_;
};

}  // namespace skin
