// Pictures and clips on disk.
#pragma once

#include <filesystem>

#include "picture.h"

namespace test {

void save_png(const Picture& picture, const std::filesystem::path& path);

// A 16-bit PNG.
void save_depth(int width, int height, const std::function<int(int x, int y)>& depth,
                const std::filesystem::path& path);

// The portrait, held still at 25 frames a second.
void save_clip(int frames, const std::filesystem::path& path);

// The first frame of a picture or a clip.
Picture load(const std::filesystem::path& path, const std::string& format = "RGB");

// Saves a real picture of a hand, if SKINDETECT_DATA names a directory with video/.
bool save_real_hand(const std::filesystem::path& path);

// In the portrait.
inline constexpr std::array kCheek{205, 125};
inline constexpr std::array kWall{320, 20};

Rgb colour_at(const Picture& rgb, std::array<int, 2> point);
bool is_tinted(const Picture& rgb, std::array<int, 2> point);

}  // namespace test
