"""A large pretrained encoder, fine-tuned on the labels. Too slow to ship, it labels mail for the student."""

import math
import random
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm
from transformers import AutoModel

from .fitting import fit, half_precision
from .mail import ACTS, Mail
from .targets import RARE_ACT_LOGIT, Targets
from .windows import DEVICE, Batch, Encoded, load_tokenizer

BATCH_WINDOWS = 32
LABELLING_WINDOWS = 512
SUBJECTLESS_SHARE = 0.15


@dataclass(frozen=True)
class Lessons:
    """Windows in the student's tokens, with any labels and the teacher's logits and vector for each sentence."""

    windows: Encoded
    targets: Targets
    logits: Tensor
    vectors: Tensor

    def save(self, path: Path) -> None:
        unfinished = path.with_suffix(".part")
        torch.save(self, unfinished)
        unfinished.replace(path)

    @staticmethod
    def load(path: Path) -> "Lessons":
        """The file is a pickle: load only one that you made."""
        return torch.load(path, DEVICE, weights_only=False)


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
        labelled = [replace(one, subject="") if random.random() < SUBJECTLESS_SHARE else one for one in windows]
        targets = Targets(labelled)
        fit(
            {self.encoder: rate, self.head: 20 * rate},
            Encoded(labelled, self.tokenizer).shuffled(BATCH_WINDOWS),
            lambda batch: targets.loss(self(batch)[0], batch.rows),
            steps=math.ceil(epochs * len(labelled) / BATCH_WINDOWS),
        )

    @torch.no_grad()
    def label(self, encoded: Encoded) -> tuple[Tensor, Tensor]:
        """The logits and the normalised vector of every sentence, in order."""
        width = self.head.in_features
        logits = torch.empty(encoded.sentence_count, len(ACTS), device=DEVICE)
        vectors = torch.empty(encoded.sentence_count, width, device=DEVICE, dtype=torch.bfloat16)
        for batch in encoded.in_length_order(LABELLING_WINDOWS):
            with half_precision():
                logits[batch.rows], found = self(batch)
            vectors[batch.rows] = layer_norm(found.float(), [width]).bfloat16()
        return logits, vectors
