// The C++ forward pass against outputs that models/context/record.py took from the trainer's network.
#include <cmath>
#include <opencv2/core/persistence.hpp>

#include "context/inference.h"
#include "model/model_file.h"
#include "support.h"

namespace skin::test {
namespace {

using ForwardPass = OnEachTarget;
ON_EACH_TARGET(ForwardPass);

TEST_P(ForwardPass, MatchesTheTrainers) {
  const cv::FileStorage recording(RECORDING, cv::FileStorage::READ);
  const Size size{recording["width"], recording["height"]};
  std::vector<int> inputs;
  std::vector<float> expected;
  recording["inputs"] >> inputs;
  recording["outputs"] >> expected;

  const Network network(default_model()->context.value_or(ContextPrior{}));
  ASSERT_FALSE(network.layers.empty());
  Inference inference(network, size);
  for (int i = 0; i < std::ssize(inputs); ++i) {
    const int pixel = i / kNetworkInputs;
    inference.input().at(pixel % size.width, pixel / size.width)[i % kNetworkInputs] =
        static_cast<int16_t>(inputs[i]);
  }
  Workers workers(2);
  Schedule everything;
  everything.plan(size, nullptr, 1);
  const Tensor& outputs = inference.run(everything, workers);
  const auto [width, height] = outputs.size();
  ASSERT_EQ(expected.size(), 16 * width * height);
  for (int i = 0; i < std::ssize(expected); ++i) {
    ASSERT_NEAR(std::ldexp(outputs.at(i / 16 % width, i / 16 / width)[i % 16], -kActivationBits), expected[i],
                0.06)
        << i;
  }
}

TEST(Schedule, TakesMovingBlocksAtOnceAndStillOnesInTurn) {
  constexpr Size kThumbnail{100, 140};
  constexpr int kPeriod = 4;
  Stillness stillness;
  stillness.resize({50, 70});
  std::fill_n(stillness.row(0), stillness.count(), kFullyStill);
  stillness.row(20)[49] = 0;
  Schedule schedule;
  cv::Mat1b visits = cv::Mat1b::zeros(kThumbnail.height, kThumbnail.width);
  for (int frame = 0; frame < kPeriod; ++frame) {
    schedule.plan(kThumbnail, &stillness, kPeriod);
    for (int y = 0; y < kThumbnail.height; ++y) {
      for (const auto& [begin, end] : schedule.due(y)) visits.row(y).colRange(begin, end) += 1;
    }
  }
  cv::Mat1b expected = cv::Mat1b::ones(visits.size());
  expected(cv::Rect(96, 32, 4, 16)) = kPeriod;
  EXPECT_EQ(differences(visits, expected), 0);
}

}  // namespace
}  // namespace skin::test
