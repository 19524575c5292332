// skindetect-bench [CLIP...] [--benchmark_filter=REGEX]: see docs/speed.md.
#include <cstdio>
#include <opencv2/core.hpp>

#include "harness.h"
#include "rows.h"

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  test::init_gstreamer();
  if (!test::register_stock_element()) throw std::runtime_error("the stock element is not installed");
  cv::setNumThreads(1);

  std::vector<test::Footage> footage;
  for (const char* clip : std::span(argv, argc).subspan(1)) footage.push_back(test::read_clip(clip));
  for (test::Footage& scene : test::stock_scenes()) footage.push_back(std::move(scene));

  const test::Harness keeps_the_model_loaded("skinsegment");
  const test::Scratch scratch;
  test::Table table;
  test::add_frame_rows(footage, table);
  test::add_program_rows(scratch, table);
  benchmark::RunSpecifiedBenchmarks(&table);
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
