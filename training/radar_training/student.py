"""The model that ships: some layers of a small pretrained encoder, taught by the labels or by a teacher."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, gelu, mse_loss, scaled_dot_product_attention
from transformers import BertModel

from .fitting import fit
from .mail import ACTS
from .targets import RARE_ACT_LOGIT, Targets
from .teacher import Lessons
from .windows import DEVICE, SUBJECT_TOKENS, WINDOW_TOKENS, Batch, Encoded

FINE_TUNING_WINDOWS = 20
FROZEN_LAYERS = 1
OWN_SENTENCE_BIAS = 2.0
VECTOR_LOSS_WEIGHT = 1.0
# Softening both sides makes the student mind how sure the teacher is, and not only which way it leans.
TEMPERATURE = 2.0


def thin(into: list[nn.Linear], out_of: nn.Linear, groups: int, group_size: int) -> None:
    """Keeps only the groups of units between the layers whose weights are largest."""
    strength = (into[-1].weight.norm(dim=1) * out_of.weight.norm(dim=0)).reshape(-1, group_size).sum(1)
    kept = (strength.topk(groups).indices[:, None] * group_size + torch.arange(group_size)).flatten()
    for linear in into:
        linear.weight, linear.bias = nn.Parameter(linear.weight[kept]), nn.Parameter(linear.bias[kept])
    out_of.weight = nn.Parameter(out_of.weight[:, kept])


class Layer(nn.Module):
    """A BERT layer with only its strongest attention heads and feed-forward units."""

    def __init__(self, source: nn.Module, heads: int, units: int) -> None:
        super().__init__()
        attention = source.attention.self
        self.heads, self.head_size = heads, attention.attention_head_size
        self.query, self.key, self.value = attention.query, attention.key, attention.value
        self.mix, self.mixed_norm = source.attention.output.dense, source.attention.output.LayerNorm
        self.widen, self.narrow, self.norm = source.intermediate.dense, source.output.dense, source.output.LayerNorm
        thin([self.query, self.key, self.value], self.mix, heads, self.head_size)
        thin([self.widen], self.narrow, units, 1)

    def forward(self, askers: Tensor, states: Tensor, bias: Tensor) -> Tensor:
        def by_head(values: Tensor) -> Tensor:
            return values.reshape(values.shape[0], -1, self.heads, self.head_size).transpose(1, 2)

        query, key, value = by_head(self.query(askers)), by_head(self.key(states)), by_head(self.value(states))
        heard = scaled_dot_product_attention(query, key, value, bias[:, None]).transpose(1, 2).flatten(2)
        mixed = self.mixed_norm(askers + self.mix(heard))
        return self.norm(mixed + self.narrow(gelu(self.widen(mixed))))


class Student(nn.Module):
    def __init__(self, name: str, layers: int, heads: int, units: int) -> None:
        super().__init__()
        source = BertModel.from_pretrained(name, add_pooling_layer=False, dtype=torch.float32)
        embeddings = source.embeddings
        self.words, self.norm = embeddings.word_embeddings, embeddings.LayerNorm
        places = embeddings.position_embeddings.weight[: SUBJECT_TOKENS + 2 + WINDOW_TOKENS]
        self.places = nn.Embedding.from_pretrained(places + embeddings.token_type_embeddings.weight[0], freeze=False)
        *early, last = source.encoder.layer[:layers]
        self.layers = nn.ModuleList(Layer(layer, heads, units) for layer in early)
        self.last = Layer(last, heads, source.config.intermediate_size)
        self.head = nn.Linear(source.config.hidden_size, len(ACTS))
        nn.init.constant_(self.head.bias, RARE_ACT_LOGIT)
        self.to(DEVICE)

    def vectors(self, ids: Tensor, members: Tensor, padding: Tensor | float = 0.0) -> Tensor:
        """The last layer runs once a sentence rather than once a token, which makes it nearly free."""
        states = self.norm(self.words(ids) + self.places.weight[: ids.shape[1]])
        own = members * OWN_SENTENCE_BIAS
        bias = members.transpose(1, 2) @ own + padding
        for layer in self.layers:
            states = layer(states, states, bias)
        means = members @ states / members.sum(-1, keepdim=True).clamp(min=1)
        return self.last(means, states, own + padding)

    def forward(self, ids: Tensor, members: Tensor) -> Tensor:
        """The chance of each act for each sentence of one window."""
        return self.head(self.vectors(ids, members)).sigmoid()

    def batch_vectors(self, batch: Batch) -> Tensor:
        return self.vectors(batch.ids, batch.members, ~batch.visible[:, None, :] * -1e4)[batch.present]

    def fine_tune(self, windows: Encoded, targets: Targets, steps: int, rate: float) -> None:
        """Learns the labels directly. They are too few to move the words and the lowest layers."""
        nn.ModuleList([self.words, self.places, self.norm, *self.layers[:FROZEN_LAYERS]]).requires_grad_(False)
        fit(
            {nn.ModuleList([self.layers, self.last]): rate, self.head: 7.5 * rate},
            windows.shuffled(FINE_TUNING_WINDOWS),
            lambda batch: targets.loss(self.head(self.batch_vectors(batch)).float(), batch.rows),
            steps,
        )

    def distil(self, lessons: Lessons, steps: int, batch_windows: int) -> None:
        """Copies the teacher's chances, and its sentence vectors, which say far more than thirteen numbers can."""
        logits, vectors = lessons.logits, lessons.vectors
        projection = nn.Linear(self.head.in_features, vectors.shape[1]).to(DEVICE)
        sample = vectors[:: max(1, len(vectors) // 50_000)].float()
        centre, spread = sample.mean(0), sample.std(0)

        def loss_of(batch: Batch) -> Tensor:
            own = self.batch_vectors(batch)
            said, taught = self.head(own).float(), (logits[batch.rows] / TEMPERATURE).sigmoid()
            acts = binary_cross_entropy_with_logits(said / TEMPERATURE, taught) * len(ACTS) * TEMPERATURE
            meaning = mse_loss(projection(own).float(), (vectors[batch.rows] - centre) / spread)
            return acts + VECTOR_LOSS_WEIGHT * meaning + lessons.targets.loss(said, batch.rows)

        # Words stay as they are, so that those which training never meets keep their place among the others.
        self.words.requires_grad_(False)
        body = nn.ModuleList([self.norm, self.places, self.layers, self.last])
        rates = {body: 5e-4, self.head: 3e-3, projection: 3e-3}
        fit(rates, lessons.windows.shuffled(batch_windows), loss_of, steps)
