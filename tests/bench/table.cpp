#include "table.h"

#include <cmath>
#include <cstdio>

#include "pipeline.h"

namespace test {

void Table::add(const Row& row, const Timing& timing) {
  if (!rows_.emplace(row.name, row).second) return;
  benchmark::RegisterBenchmark(row.name.c_str(), timing)
      ->Iterations(row.iterations)
      ->Unit(benchmark::kMillisecond)
      ->UseManualTime();
}

bool Table::ReportContext(const Context& context) {
  PrintBasicContext(&GetErrorStream(), context);
  std::printf("%9s %7s %7s %8s\n", "ms", "x peer", "target", "slowest");
  return true;
}

// With repetitions, the median comes last and stands for them all.
void Table::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    if (run.repetitions > 1 && run.aggregate_name != "median") continue;
    const Row& row = rows_.at(run.run_name.function_name);
    const double time = times_[row.name] = run.GetAdjustedRealTime();
    const double ratio = times_.contains(row.peer) ? times_[row.peer] / time : 0;
    const auto cell = [](double value) {
      return value > 0 ? take_string(g_strdup_printf("%.2f", value)) : "";
    };
    const double slowest = run.counters.contains("slowest") ? run.counters.at("slowest").value : 0;
    const std::string line =
        take_string(g_strdup_printf("%9.3f %7s %7s %8s  %s\n", time, cell(ratio).c_str(),
                                    cell(row.target).c_str(), cell(slowest).c_str(), row.name.c_str()));
    std::fputs(line.c_str(), stdout);
    if (ratio == 0 || row.target == 0) continue;
    ++targets_;
    if (ratio < row.target) misses_.emplace(ratio / row.target, line);
  }
  std::fflush(stdout);
}

void Table::Finalize() {
  std::printf("\n%zu of %d targets missed\n", misses_.size(), targets_);
  for (const auto& [share, line] : misses_) std::fputs(line.c_str(), stdout);
}

}  // namespace test
