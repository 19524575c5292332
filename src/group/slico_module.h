// OpenCV's ximgproc brings in some 140 libraries, so it lives in a module that loads on first use.
#pragma once

#include <cstdint>

// Labels each pixel of a packed RGB picture, from 0. Returns false if OpenCV fails.
extern "C" bool skindetect_slico(uint8_t* rgb, int width, int height, int size, float compactness,
                                 int iterations, int32_t* labels) noexcept;
