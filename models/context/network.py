"""The context network, and its export in the form that `skindetect-model attach` reads."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

# These three are part of the model format: see docs/model-format.md.
RATIO_LIMIT = 4.0
COLOUR_SCALE = 64.0
CELL_OUTPUTS = 4  # offset, gain, head, hand

# For true probabilities, F1 peaks at a threshold of half its own value.
THRESHOLD = 0.4

# Luma and two amplified colour differences train faster than R, G, B. Export folds them away.
DECORRELATE = torch.tensor([[0.3, 0.6, 0.1, 0.0], [2.0, -2.0, 0.0, 0.0], [1.0, 1.0, -2.0, 0.0], [0.0, 0.0, 0.0, 0.4]])


@dataclass(frozen=True)
class Layer:
    """A convolution. With `skip`, its output is doubled in size and added to that layer's."""

    kernel: int
    stride: int
    outputs: int
    skip: int = -1


LAYERS = (
    Layer(4, 4, 32),
    Layer(3, 2, 32),
    Layer(3, 1, 32),
    Layer(3, 2, 48),
    Layer(3, 1, 48),
    Layer(3, 2, 64),
    Layer(3, 1, 64),
    Layer(3, 1, 64),
    Layer(3, 1, 48, skip=4),
    Layer(3, 1, 48),
    Layer(1, 1, 32, skip=2),
    Layer(3, 1, 32, skip=0),
    Layer(1, 1, 16),
    Layer(3, 1, 16),
    Layer(1, 1, 4 * CELL_OUTPUTS),
)


def clamped_ratios(rgb: Tensor, table: Tensor) -> Tensor:
    """The histogram's log ratio for each pixel of a batch of 8-bit pictures, channels last."""
    bins = table.shape[0]
    red, green, blue = ((plane.astype(np.int32) * bins) >> 8 for plane in np.moveaxis(rgb.numpy(), -1, 0))
    return torch.from_numpy(table.numpy().take((red * bins + green) * bins + blue)).clamp_(-RATIO_LIMIT, RATIO_LIMIT)


class ContextNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        inputs = [4, *(layer.outputs for layer in LAYERS[:-1])]
        self.convolutions = nn.ModuleList(
            nn.Conv2d(
                count,
                layer.outputs,
                layer.kernel,
                layer.stride,
                (layer.kernel - 1) // 2 * (layer.kernel % 2),
                bias=layer is LAYERS[-1],
            )
            for count, layer in zip(inputs, LAYERS, strict=True)
        )
        self.norms = nn.ModuleList(nn.BatchNorm2d(layer.outputs, momentum=0.02) for layer in LAYERS[:-1])

    def forward(self, rgb: Tensor, ratios: Tensor) -> Tensor:
        """Offset, gain, head and hand logits for each cell of 2 x 2 pixels."""
        colours = ((rgb.float() - 128) / COLOUR_SCALE) @ DECORRELATE[:, :3].T
        colours[..., 3] = ratios * DECORRELATE[3, 3]
        features = colours.permute(0, 3, 1, 2)
        outputs: list[Tensor] = []
        for layer, convolution, norm in zip(LAYERS, self.convolutions, self.norms, strict=False):
            features = functional.relu(norm(convolution(features)), inplace=True)
            if layer.skip >= 0:
                finer = outputs[layer.skip]
                doubled = functional.interpolate(features, scale_factor=2)
                features = finer + doubled[..., : finer.shape[2], : finer.shape[3]]
            outputs.append(features)
        return functional.pixel_shuffle(self.convolutions[-1](features), 2)

    def export(self, path: Path) -> None:
        layers = []
        for index, layer in enumerate(LAYERS):
            convolution = self.convolutions[index]
            assert isinstance(convolution, nn.Conv2d)
            if index < len(self.norms):
                norm = self.norms[index]
                assert isinstance(norm, nn.BatchNorm2d)
                convolution = nn.utils.fuse_conv_bn_eval(convolution, norm)
            assert convolution.bias is not None
            weights = convolution.weight.permute(0, 2, 3, 1)
            if index == 0:
                weights = weights @ DECORRELATE
            layers.append({**vars(layer), "weights": weights.flatten().tolist(), "biases": convolution.bias.tolist()})
        path.write_text(json.dumps({"threshold": THRESHOLD, "layers": layers}, indent=1))


def skin_logits(cells: Tensor, ratios: Tensor) -> Tensor:
    """The Bayes rule with a prior that varies by place."""
    offset_and_gain = torch.stack([cells[:, 0], cells[:, 1].clamp(min=0)], 1)
    offset, gain = functional.interpolate(offset_and_gain, ratios.shape[1:], mode="bilinear").unbind(1)
    return offset + gain * ratios
