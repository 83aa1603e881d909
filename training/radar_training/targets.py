"""What the labels ask of a model."""

import math

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from .mail import ACTS, Mail
from .windows import DEVICE

TYPICAL_BATCH_SENTENCES = 100
RARE_ACT_LOGIT = -3.5


def with_labels(windows: list[Mail]) -> list[Mail]:
    return [window for window in windows if any(one.known or one.any_of for one in window.sentences)]


class Targets:
    """The labels as tensors, with a loss that is silent wherever a source is."""

    def __init__(self, windows: list[Mail]) -> None:
        sentences = [sentence for window in windows for sentence in window.sentences]
        self.known = torch.tensor([[one.known.get(act, math.nan) for act in ACTS] for one in sentences], device=DEVICE)
        self.any_of = torch.tensor([[act in one.any_of for act in ACTS] for one in sentences], device=DEVICE)
        self.any_chance = torch.tensor([one.any_chance for one in sentences], device=DEVICE)

    def any_act(self) -> Tensor:
        """For each sentence, how surely it is known to do anything."""
        return torch.maximum(self.known.nan_to_num().amax(-1), self.any_of.any(-1).float())

    def loss(self, logits: Tensor, rows: Tensor) -> Tensor:
        known, any_of, chance = self.known[rows], self.any_of[rows], self.any_chance[rows]
        each = binary_cross_entropy_with_logits(logits, known.nan_to_num(), reduction="none") * ~known.isnan()
        log_none = -(softplus(logits) * any_of).sum(-1).clamp(min=1e-6)
        grouped = -(chance * torch.log(-torch.expm1(log_none)) + (1 - chance) * log_none) * any_of.any(-1)
        return (each.sum() + grouped.sum()) / TYPICAL_BATCH_SENTENCES
