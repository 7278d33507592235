"""The networks' shapes and losses."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.channels import CloseUpOutput


def layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - stride + 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = nn.Sequential(layer(width, width), layer(width, width))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.body(x)


class Lift(nn.Module):
    """Stretches the dark tones, where black checkers on black points differ by a few levels."""

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu(x + 1.45).sqrt() * 2.2 - 2.4


class Mapper(nn.Module):
    """A U-net that draws maps at a quarter of the picture's resolution. Each width is one halving."""

    def __init__(
        self,
        widths: tuple[int, ...],
        channels: int,
        regressed: int = 0,
        fine: bool = True,
        lift: bool = False,
    ) -> None:
        super().__init__()
        self.regressed, self.lift = regressed, Lift() if lift else nn.Identity()
        first = [layer(3, widths[0], 4, 2), layer(widths[0], widths[1], 3, 2)]
        self.down = nn.ModuleList([nn.Sequential(*first, *[layer(widths[1], widths[1])] * fine)])
        self.narrow, self.up = nn.ModuleList(), nn.ModuleList()
        for above, below in zip(widths[1:], widths[2:], strict=False):
            self.down.append(nn.Sequential(layer(above, below, 3, 2), Residual(below)))
            self.narrow.append(layer(below, above, 1))
            self.up.append(layer(above, above, 3 if fine or self.up else 1))
        self.head = nn.Conv2d(widths[1], channels, 1)
        nn.init.constant_(self.head.bias[: channels - regressed], -3)

    def forward(self, x: Tensor) -> Tensor:
        x = self.lift(x)
        levels = [x := down(x) for down in self.down]
        for skip, narrow, up in reversed(list(zip(levels, self.narrow, self.up, strict=False))):
            x = up(skip + functional.interpolate(narrow(x), scale_factor=2.0))
        return self.head(x)

    def loss(self, maps: Tensor, target: Tensor, weight: Tensor) -> Tensor:
        split = maps.shape[1] - self.regressed
        logits, wanted = maps[:, :split], target[:, :split]
        # Stressing the misses spends the short training on what is still wrong.
        stress = 0.3 + (logits.detach().sigmoid() - wanted).abs()
        errors = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none") * stress
        offsets = functional.smooth_l1_loss(maps[:, split:], target[:, split:], reduction="none", beta=0.3)
        return (torch.cat([errors, offsets], 1) * weight).sum(1).mean()


class CloseUpReader(nn.Module):
    """Reads a die, or the cube."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            layer(3, 24, 4, 2),
            layer(24, 40, 3, 2),
            layer(40, 40),
            layer(40, 64, 3, 2),
            Residual(64),
            layer(64, 96, 3, 2),
            Residual(96),
            layer(96, 128, 4, 4),  # keeps where each thing is, to tell the middle die from its neighbours
        )
        self.head = nn.Linear(128, CloseUpOutput.AIM_Y + 1)
        nn.init.zeros_(self.head.weight)

    def forward(self, x: Tensor) -> Tensor:
        return self.head(self.body(x).flatten(1))

    def loss(self, logits: Tensor, classes: Tensor, cocked: Tensor, aim: Tensor) -> Tensor:
        """`classes` marks all that would be right: a tilted die may be given any face. `aim` may be NaN."""
        likelihoods = logits[:, : CloseUpOutput.COCKED].log_softmax(1)
        misread = -likelihoods.masked_fill(~classes, -1e4).logsumexp(1)
        pose = functional.binary_cross_entropy_with_logits(
            logits[:, CloseUpOutput.COCKED], cocked, reduction="none"
        )
        astray = functional.smooth_l1_loss(
            logits[:, CloseUpOutput.AIM_X :], aim.nan_to_num(), reduction="none", beta=0.2
        )
        return (misread + pose * ~classes[:, CloseUpOutput.NOTHING] + (astray * aim.isfinite()).sum(1)).mean()
