"""The reader: a trunk that marks points of interest, and two heads that are asked about them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .classes import MARKS, Pair, Script

FEATURES = 64
STRIDE = 4


def convolution(
    inputs: int, outputs: int, size: int = 3, stride: int = 1, *, relu: bool = True
) -> nn.Sequential:
    layers = [
        nn.Conv2d(inputs, outputs, size, stride, (size - stride + 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
    ]
    return nn.Sequential(*layers, *[nn.ReLU(inplace=True)] * relu)


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(
            convolution(channels, channels), convolution(channels, channels, relu=False)
        )

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.branch(features))


class Trunk(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(nn.PixelUnshuffle(STRIDE), convolution(STRIDE**2, 64), Residual(64))
        self.middle = nn.Sequential(convolution(64, 96, stride=2), Residual(96), Residual(96))
        self.coarse = nn.Sequential(
            convolution(96, 128, stride=2), Residual(128), Residual(128), convolution(128, 96, 1)
        )
        self.merge_middle = nn.Sequential(convolution(96, 96), convolution(96, 64, 1))
        self.merge_fine = convolution(64, FEATURES)
        self.heat = nn.Conv2d(FEATURES, 4, 3, padding=1)
        nn.init.constant_(self.heat.get_parameter("bias"), -4)

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor]:
        """Logits of a mark on a grid of two pixels, and features with their channels last."""
        fine = self.fine(ink)
        middle = self.middle(fine)
        middle = self.merge_middle(middle + functional.interpolate(self.coarse(middle), scale_factor=2.0))
        features = self.merge_fine(fine + functional.interpolate(middle, scale_factor=2.0))
        return functional.pixel_shuffle(self.heat(features), 2), features.permute(0, 2, 3, 1)


def sample(features: Tensor, crops: Tensor, spots: Tensor) -> Tensor:
    """Bilinear samples [n, k × channels] at pixel positions [n, k, 2] in the crops [n]."""
    _, height, width, channels = features.shape
    cell = spots / STRIDE - 0.5
    x, y = cell[..., 0].clamp(0, width - 1.001), cell[..., 1].clamp(0, height - 1.001)
    left, top = x.floor(), y.floor()
    right_share, lower_share = x - left, y - top
    corner = (crops.long()[:, None] * height + top.long()) * width + left.long()
    rows = torch.stack([corner, corner + 1, corner + width, corner + width + 1], -1)
    across, down = (
        torch.stack([1 - right_share, right_share], -1),
        torch.stack([1 - lower_share, lower_share], -1),
    )
    shares = (down[..., None] * across[..., None, :]).reshape(-1, 4)
    table = features.reshape(-1, channels)
    if torch.is_grad_enabled():
        # The same sum as below, whose gradient is several times quicker but which ONNX lacks.
        mixed = functional.embedding_bag(rows.reshape(-1, 4), table, per_sample_weights=shares, mode="sum")
    else:
        with torch.autocast(table.device.type, enabled=False):
            mixed = (shares[:, None] @ table[rows.reshape(-1, 4)])[:, 0]
    return mixed.reshape(-1, spots.shape[1] * channels)


class MarkHead(nn.Module):
    """Logits of a point's class, then of its script, then of whether a bond points at it."""

    SIZES = (len(MARKS), len(Script), 1)

    def __init__(self) -> None:
        super().__init__()
        self.around: Tensor
        self.register_buffer(
            "around", torch.tensor([[0, 0], [-4, 0], [4, 0], [0, -4], [0, 4.0]]), persistent=False
        )
        self.layers = nn.Sequential(
            nn.Linear(5 * FEATURES, 256),
            nn.ReLU(),
            nn.Linear(256, 192),
            nn.ReLU(),
            nn.Linear(192, sum(self.SIZES)),
        )

    def forward(self, features: Tensor, crops: Tensor, points: Tensor) -> Tensor:
        logits: Tensor = self.layers(sample(features, crops, points[:, None] + self.around))
        return logits


class PairHead(nn.Module):
    """Logits of what joins two points, from the features along the line between them."""

    SAMPLES = 9

    def __init__(self) -> None:
        super().__init__()
        self.steps: Tensor
        self.register_buffer("steps", torch.linspace(0, 1, self.SAMPLES)[:, None], persistent=False)
        self.ink = nn.Linear(FEATURES, 48)
        # Lets each sample be judged against the line's direction: ink that crosses it is no bond.
        self.direction = nn.Sequential(nn.Linear(5, 64), nn.ReLU(), nn.Linear(64, 2 * 48))
        self.layers = nn.Sequential(
            nn.Linear(self.SAMPLES * 48, 160),
            nn.ReLU(),
            nn.Linear(160, 96),
            nn.ReLU(),
            nn.Linear(96, len(Pair)),
        )

    def forward(self, features: Tensor, crops: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
        line = ends - starts
        length = (line * line).sum(1, keepdim=True).sqrt() + 0.01
        x, y = (line / length).split(1, 1)
        geometry = torch.cat([x, y, x * x - y * y, 2 * x * y, (length / 27).log()], 1)
        gain, shift = self.direction(geometry)[:, None].split(48, 2)
        along = sample(features, crops, starts[:, None] + line[:, None] * self.steps)
        seen = functional.relu(self.ink(along.reshape(-1, self.SAMPLES, FEATURES)) * (1 + gain) + shift)
        logits: Tensor = self.layers(seen.flatten(1))
        return logits


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.trunk = Trunk()
        self.marks = MarkHead()
        self.pairs = PairHead()
