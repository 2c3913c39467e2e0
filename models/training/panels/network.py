"""The splitter: each place in a figure says where the edges of its panel are, and whether it is a letter."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from reader.network import Residual, convolution

from .figures import SIDE

CELL = 8
WIDTH = 64


class Layout(nn.Module):
    """Lets every place see the whole figure, so that a panel's extent can follow from the other letters."""

    def __init__(self) -> None:
        super().__init__()
        self.attention = nn.MultiheadAttention(WIDTH, 2, batch_first=True)
        self.norm = nn.LayerNorm(WIDTH)
        self.local = Residual(WIDTH)

    def forward(self, features: Tensor) -> Tensor:
        places = self.norm(features.flatten(2).transpose(1, 2))
        seen = self.attention(places, places, places, need_weights=False)[0]
        return self.local(features + seen.transpose(1, 2).reshape(features.shape))


class Splitter(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            nn.PixelUnshuffle(4), convolution(16, 32), convolution(32, 48, stride=2), convolution(48, 48)
        )
        self.down = convolution(48, WIDTH, stride=2)
        self.position = nn.Parameter(torch.randn(1, WIDTH, SIDE // 16, SIDE // 16) * 0.1)
        self.layout = nn.Sequential(Layout(), Layout(), Layout(), convolution(WIDTH, 48, 1))
        self.head = nn.Sequential(convolution(48, 48), nn.Conv2d(48, 7, 1))

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """For each cell: logits of being in a panel; that panel's box; logits of a letter; its log height."""
        fine = self.fine(ink)
        coarse = self.layout(self.down(fine) + self.position)
        inside, reach, letter, height = (
            self.head(fine + functional.interpolate(coarse, scale_factor=2.0)).float().split([1, 4, 1, 1], 1)
        )
        steps = (torch.arange(SIDE // CELL, device=ink.device) + 0.5) * CELL / SIDE
        centres = torch.stack(torch.meshgrid(steps, steps, indexing="xy"))
        distances = functional.softplus(reach) / 4
        return (
            inside,
            torch.cat([centres - distances[:, :2], centres + distances[:, 2:]], 1),
            letter - 4,
            height + 1.8,
        )
