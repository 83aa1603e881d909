"""An n-gram regression that spots the sentences of a long message which plainly do nothing."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from .fitting import fit
from .windows import DEVICE, Batch, Encoded

# extractors/model/screen.ts reads the file with the same three numbers.
BUCKETS = 1 << 17
PAIR_MULTIPLIER = 30_529
STEPS_PER_LOGIT = 16


class Screen(nn.Module):
    """A weight for each token and each pair of tokens. The separator that ends every sentence carries the bias."""

    def __init__(self) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.zeros(BUCKETS, device=DEVICE))

    def forward(self, batch: Batch) -> Tensor:
        pairs = (batch.ids.roll(1, dims=1) * PAIR_MULTIPLIER + batch.ids) % BUCKETS
        return (batch.members * (self.weights[batch.ids] + self.weights[pairs])[:, None]).sum(-1)[batch.present]

    def learn(self, windows: Encoded, any_act: Tensor, steps: int) -> None:
        def loss_of(batch: Batch) -> Tensor:
            return binary_cross_entropy_with_logits(self(batch), any_act[batch.rows])

        fit({self: 0.01}, windows.shuffled(512), loss_of, steps)

    def write(self, path: Path) -> None:
        path.write_bytes((self.weights * STEPS_PER_LOGIT).round().clamp(-127, 127).char().cpu().numpy().tobytes())
