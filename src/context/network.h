#pragma once

#include <vector>

#include "context/network_kernels.h"
#include "model/model.h"

namespace skin {

// A context prior's layers in fixed point. It never changes, so streams share it.
struct Network {
  explicit Network(const ContextPrior& prior);

  std::vector<Convolution> layers;
};

}  // namespace skin
