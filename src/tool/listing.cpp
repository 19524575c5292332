#include "tool/listing.h"

#include <glib.h>

#include <algorithm>
#include <iostream>
#include <map>

#include "tool/picture.h"

namespace skin::tool {
namespace {

namespace fs = std::filesystem;

void note_skipped(const std::vector<fs::path>& files, const std::string& why) {
  if (files.empty()) return;
  std::cerr << "note: skipped " << files.size() << " " << why << ", such as " << files.front().string()
            << "\n";
}

std::vector<fs::path> pictures_in(const fs::path& folder) {
  if (!fs::is_directory(folder)) throw std::runtime_error(folder.string() + ": no such folder");
  std::vector<fs::path> pictures;
  std::vector<fs::path> others;
  for (fs::recursive_directory_iterator item(folder, fs::directory_options::follow_directory_symlink);
       item != fs::end(item); ++item) {
    if (item->path().filename().string().starts_with('.')) {
      item.disable_recursion_pending();
    } else if (!item->is_directory()) {
      (has_picture_extension(*item) ? pictures : others).push_back(*item);
    }
  }
  note_skipped(others, "file(s) without a picture's extension");
  if (pictures.empty()) throw std::runtime_error(folder.string() + ": the folder holds no pictures");
  std::ranges::sort(pictures);
  return pictures;
}

// The same for names that differ in extension, in case, or in how accents are encoded, as on macOS.
std::string matching_name(const fs::path& file, const fs::path& folder) {
  std::string name = file.lexically_relative(folder).replace_extension();
  if (!g_utf8_validate(name.c_str(), -1, nullptr)) return name;
  g_autofree char* folded = g_utf8_casefold(name.c_str(), -1);
  g_autofree char* composed = g_utf8_normalize(folded, -1, G_NORMALIZE_NFC);
  return composed;
}

std::string without_mask_suffix(const std::string& name) {
  for (const std::string_view suffix : {"_gt", "-gt", "_mask", "-mask"}) {
    if (name.ends_with(suffix)) return name.substr(0, name.size() - suffix.size());
  }
  return name;
}

void add_unique(std::map<std::string, fs::path>& files, const std::string& name, const fs::path& file) {
  if (const auto [other, added] = files.emplace(name, file); !added) {
    throw std::runtime_error(file.string() + ": has the same name as " + other->second.string() +
                             ", so images and masks cannot be paired");
  }
}

void add_pairs(const fs::path& image_folder, const fs::path& mask_folder, std::vector<Entry>& entries) {
  const std::vector<fs::path> image_files = pictures_in(image_folder);
  const std::vector<fs::path> mask_files = pictures_in(mask_folder);
  const bool one_folder = fs::equivalent(image_folder, mask_folder);

  std::map<std::string, fs::path> images;
  for (const fs::path& file : image_files) {
    const std::string name = matching_name(file, image_folder);
    if (!one_folder || name == without_mask_suffix(name)) add_unique(images, name, file);
  }
  std::map<std::string, fs::path> masks;
  std::vector<fs::path> spare;
  for (const fs::path& file : mask_files) {
    const std::string name = matching_name(file, mask_folder);
    if (images.contains(name)) {
      if (!one_folder) add_unique(masks, name, file);
    } else if (images.contains(without_mask_suffix(name))) {
      add_unique(masks, without_mask_suffix(name), file);
    } else {
      spare.push_back(file);
    }
  }
  for (const auto& [name, image] : images) {
    if (!masks.contains(name)) {
      throw std::runtime_error(image.string() + ": has no mask in " + mask_folder.string() +
                               " (images without one: " + std::to_string(images.size() - masks.size()) + ")");
    }
    entries.push_back({image, masks[name], mask_folder});
  }
  note_skipped(spare, "mask(s) without an image");
}

void add_negatives(const fs::path& folder, std::vector<Entry>& entries) {
  for (const fs::path& file : pictures_in(folder)) entries.push_back({file, {}, {}});
}

}  // namespace

std::vector<Entry> list_entries(const Folders& folders) {
  if (folders.images.size() != folders.masks.size()) {
    throw std::runtime_error("each --images needs one --masks; pictures without skin go under --negatives");
  }
  std::vector<Entry> entries;
  for (size_t index = 0; index < folders.images.size(); ++index) {
    add_pairs(folders.images[index], folders.masks[index], entries);
  }
  for (const fs::path& set : folders.sets) {
    if (fs::exists(set / "masks")) {
      add_pairs(set / "images", set / "masks", entries);
    } else {
      add_negatives(set / "images", entries);
      std::cerr << "note: " << set.string() << " has no masks/, so it counts as holding no skin\n";
    }
  }
  for (const fs::path& folder : folders.negatives) add_negatives(folder, entries);
  return entries;
}

}  // namespace skin::tool
