"""Muon (Jordan et al. 2024): momentum steps made orthogonal, which learn more from each batch."""

import torch
from torch import Tensor


class Muon:
    MOMENTUM = 0.95

    def __init__(self, weights: list[Tensor], decay: float, precision: torch.dtype) -> None:
        self.weights = weights
        self.decay = decay
        self.precision = precision
        self.velocities = [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, velocity in zip(self.weights, self.velocities, strict=True):
            assert weight.grad is not None
            velocity.lerp_(weight.grad, 1 - self.MOMENTUM)
            matrix = weight.grad.lerp(velocity, self.MOMENTUM).flatten(1)
            # Scaled to the size of an AdamW step, so that one learning rate serves both.
            size = 0.2 * max(matrix.shape) ** 0.5
            direction = _orthogonal(matrix.to(self.precision)).view(weight.shape)
            weight.mul_(1 - rate * self.decay).sub_(direction, alpha=rate * size)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz iteration, which brings every singular value close to one."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T.contiguous()
    estimate = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = estimate @ estimate.T
        estimate = torch.addmm(
            estimate, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), estimate, beta=3.4445
        )
    return estimate.float()
