// The C++ forward pass against outputs that models/context/record.py took from the trainer's network.
#include <cmath>
#include <opencv2/core/persistence.hpp>

#include "context/network.h"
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
  const Tensor& outputs = inference.run(workers);
  const auto [width, height] = outputs.size();
  ASSERT_EQ(expected.size(), 16 * width * height);
  for (int i = 0; i < std::ssize(expected); ++i) {
    ASSERT_NEAR(std::ldexp(outputs.at(i / 16 % width, i / 16 / width)[i % 16], -kActivationBits), expected[i],
                0.06)
        << i;
  }
}

}  // namespace
}  // namespace skin::test
