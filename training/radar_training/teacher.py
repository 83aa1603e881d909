"""A large pretrained encoder, fine-tuned on the labels. Too slow to ship, it labels mail for the student."""

import math
import random
from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, layer_norm, softplus
from transformers import AutoModel

from .fitting import fit, half_precision
from .mail import ACTS, Mail
from .windows import DEVICE, Batch, Encoded, load_tokenizer

BATCH_WINDOWS = 32
TYPICAL_BATCH_SENTENCES = 100
SUBJECTLESS_SHARE = 0.15
RARE_ACT_LOGIT = -3.5


@dataclass(frozen=True)
class Lessons:
    """Windows in the student's tokens, with the teacher's logits and vector for each of their sentences."""

    windows: Encoded
    logits: Tensor
    vectors: Tensor


class Targets:
    """The labels as tensors, with a loss that is silent wherever a source is."""

    def __init__(self, windows: list[Mail]) -> None:
        sentences = [sentence for window in windows for sentence in window.sentences]
        self.known = torch.tensor([[one.known.get(act, math.nan) for act in ACTS] for one in sentences], device=DEVICE)
        self.any_of = torch.tensor([[act in one.any_of for act in ACTS] for one in sentences], device=DEVICE)
        self.any_chance = torch.tensor([one.any_chance for one in sentences], device=DEVICE)

    def loss(self, logits: Tensor, rows: Tensor) -> Tensor:
        known, any_of, chance = self.known[rows], self.any_of[rows], self.any_chance[rows]
        each = binary_cross_entropy_with_logits(logits, known.nan_to_num(), reduction="none") * ~known.isnan()
        log_none = -(softplus(logits) * any_of).sum(-1).clamp(min=1e-6)
        grouped = -(chance * torch.log(-torch.expm1(log_none)) + (1 - chance) * log_none) * any_of.any(-1)
        return (each.sum() + grouped.sum()) / TYPICAL_BATCH_SENTENCES


class Teacher(nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.tokenizer = load_tokenizer(name)
        self.encoder = AutoModel.from_pretrained(name, add_pooling_layer=False, dtype=torch.float32)
        self.head = nn.Linear(self.encoder.config.hidden_size, len(ACTS))
        nn.init.constant_(self.head.bias, RARE_ACT_LOGIT)
        self.to(DEVICE)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The logits and the vector of each sentence."""
        states = self.encoder(input_ids=batch.ids, attention_mask=batch.visible).last_hidden_state
        vectors = (batch.members @ states)[batch.present] / batch.members.sum(-1, keepdim=True)[batch.present]
        return self.head(vectors).float(), vectors

    def learn(self, windows: list[Mail], epochs: float, rate: float) -> None:
        labelled = [window for window in windows if any(one.known or one.any_of for one in window.sentences)]
        labelled += [
            replace(one, subject="") for one in labelled if one.subject and random.random() < SUBJECTLESS_SHARE
        ]
        targets = Targets(labelled)
        fit(
            {self.encoder: rate, self.head: 20 * rate},
            Encoded(labelled, self.tokenizer).shuffled(BATCH_WINDOWS),
            lambda batch: targets.loss(self(batch)[0], batch.rows),
            steps=math.ceil(epochs * len(labelled) / BATCH_WINDOWS),
        )

    @torch.no_grad()
    def label(self, windows: list[Mail]) -> tuple[Tensor, Tensor]:
        """The logits and the normalised vector of every sentence, in order."""
        encoded, width = Encoded(windows, self.tokenizer), self.head.in_features
        logits = torch.empty(encoded.sentence_count, len(ACTS), device=DEVICE)
        vectors = torch.empty(encoded.sentence_count, width, device=DEVICE, dtype=torch.bfloat16)
        for batch in encoded.in_length_order(512):
            with half_precision():
                logits[batch.rows], found = self(batch)
            vectors[batch.rows] = layer_norm(found.float(), [width]).bfloat16()
        return logits, vectors
