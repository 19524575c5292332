#include "util/mask_bytes.h"

#include <bit>
#include <cstring>

namespace skin {

void pack_mask(const Frame& grey, BitMask& mask) {
  static_assert(std::endian::native == std::endian::little);
  constexpr uint64_t kTopBits = 0x8080808080808080;
  constexpr uint64_t kGather = 0x0002040810204081;  // moves the top bit of each byte into the top byte
  const auto [width, height] = grey.size;
  mask.resize(grey.size);
  for (int y = 0; y < height; ++y) {
    const uint8_t* row = grey.row(0, y);
    uint8_t* bits = mask.bytes(0, y);
    const auto pack = [&](int x, int count) {
      uint64_t eight = 0;
      std::memcpy(&eight, row + x, count);
      bits[x / 8] = (eight & kTopBits) * kGather >> 56;
    };
    int x = 0;
    for (; x + 8 <= width; x += 8) pack(x, 8);
    if (x < width) pack(x, width - x);
  }
}

void unpack_mask(const BitMask& mask, uint8_t value, const Frame& grey) {
  for (int y = 0; y < grey.size.height; ++y) {
    uint8_t* row = grey.row(0, y);
    std::memset(row, 0, grey.size.width);
    for (int i = 0; i < mask.words_per_row(); ++i) {
      for (uint64_t word = mask.row(y)[i]; word != 0;) {
        const int first = std::countr_zero(word);
        std::memset(row + i * BitMask::kWordBits + first, value, std::countr_one(word >> first));
        word &= word + (uint64_t{1} << first);  // the carry clears the run
      }
    }
  }
}

}  // namespace skin
