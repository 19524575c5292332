#pragma once

#include <vector>

#include "footage.h"
#include "pipeline.h"
#include "table.h"

namespace test {

// A frame through each element, beside the stock one. The first footage gets every format.
void add_frame_rows(const std::vector<Footage>& footage, Table& table);

// Whole programs: starting a pipeline, and the tool's commands.
void add_program_rows(const Scratch& scratch, Table& table);

}  // namespace test
