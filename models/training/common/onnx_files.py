"""Writing a PyTorch module as an ONNX file."""

from pathlib import Path

import torch
from torch import Tensor, nn

# An example of an input, and the names of its axes that may have any length.
Example = tuple[Tensor, dict[int, str]]


def write_onnx(model: nn.Module, inputs: dict[str, Example], outputs: list[str], path: Path) -> None:
    with torch.no_grad():
        torch.onnx.export(
            model.eval(),
            tuple(example for example, _ in inputs.values()),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: axes for name, (_, axes) in inputs.items()},
            opset_version=17,
            dynamo=False,
        )
