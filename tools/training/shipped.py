"""Turns shipped weights back into a network that can be trained further."""

from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn


@torch.no_grad()
def load_shipped(network: nn.Module, path: Path, pictures: Tensor) -> None:
    """Export folded each batch norm into its convolution. One pass over `pictures` parts them again."""
    graph = onnx.load(path).graph
    values = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}
    # The graph lists its layers in the order in which they run.
    layers = (
        [values[key] for key in node.input[1:]] for node in graph.node if node.op_type in ("Conv", "Gemm")
    )
    scale = bias = torch.empty(0)

    def fill(module: nn.Module, inputs: tuple[Tensor]) -> None:
        nonlocal scale, bias
        if isinstance(module, nn.BatchNorm2d):
            variance, mean = torch.var_mean(inputs[0], dim=(0, 2, 3))
            module.running_mean.copy_(mean)
            module.running_var.copy_(variance)
            module.weight.copy_(scale * (variance + module.eps).sqrt())
            module.bias.copy_(bias + scale * mean)
            return
        weight, bias = next(layers)
        if module.bias is None:
            scale = weight.flatten(1).norm(dim=1) + 1e-9  # filters of one length, as the rates assume
            module.weight.copy_(weight / scale[:, None, None, None])
        else:
            module.weight.copy_(weight)
            module.bias.copy_(bias)

    kinds = (nn.Conv2d, nn.Linear, nn.BatchNorm2d)
    hooks = [each.register_forward_pre_hook(fill) for each in network.modules() if isinstance(each, kinds)]
    network.eval()(pictures)
    for hook in hooks:
        hook.remove()
    network.train()
