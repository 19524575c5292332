// The benchmark's rows, each judged against a peer that ran before it.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace test {

// It sets each iteration's time itself.
using Timing = std::function<void(benchmark::State&)>;

struct Row {
  std::string name;
  int iterations;
  std::string peer{};
  double target = 0;  // the least speed, as a multiple of the peer's
};

class Table : public benchmark::BenchmarkReporter {
 public:
  void add(const Row& row, const Timing& timing);

  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;  // lists the missed targets, worst first

 private:
  std::map<std::string, Row> rows_;
  std::map<std::string, double> times_;
  std::multimap<double, std::string> misses_;  // by share of the target
  int targets_ = 0;
};

}  // namespace test
