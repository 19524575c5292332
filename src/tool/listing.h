// Finds the pictures in folders, and the mask of each.
#pragma once

#include <filesystem>
#include <vector>

namespace skin::tool {

struct Folders {
  std::vector<std::filesystem::path> images;  // each goes with the masks at the same index
  std::vector<std::filesystem::path> masks;
  std::vector<std::filesystem::path> negatives;
  std::vector<std::filesystem::path> sets;  // each has images/ and, unless it holds no skin, masks/
};

struct Entry {
  std::filesystem::path image;
  std::filesystem::path mask;         // empty: the image holds no skin
  std::filesystem::path mask_folder;  // as the user named it
};

// In an order that depends only on the arguments and the files' names.
[[nodiscard]] std::vector<Entry> list_entries(const Folders& folders);

}  // namespace skin::tool
