#pragma once

#include <cstddef>
#include <cstdint>

// Returns for input that is accepted or properly refused. Anything else throws or aborts.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);
