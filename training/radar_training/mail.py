"""A message as training sees it: its sentences, and what its source knows about each."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field

# In the order of ACTS in core/reading.ts, which is the order of the model's outputs.
ACTS = (
    "request",
    "question",
    "propose",
    "move",
    "cancel",
    "promise",
    "deliver",
    "withdraw",
    "chase",
    "accept",
    "decline",
    "availability",
    "correction",
)
ASKS = ("request", "question", "propose", "move", "correction")
MEETING_ASKS = ("propose", "move")


@dataclass(frozen=True)
class Sentence:
    """An act that is in neither `known` nor `any_of` is unknown, and teaches nothing."""

    text: str
    known: dict[str, float] = field(default_factory=dict)
    # For a source that says "this asks for something" without saying what: the acts meant, and the chance of any.
    any_of: tuple[str, ...] = ()
    any_chance: float = 1.0


@dataclass(frozen=True)
class Mail:
    source: str
    subject: str
    sentences: list[Sentence]
    held_out: bool = False
    # Whether the message as a whole asks its reader for something, where that is known.
    asks: bool | None = None


def fully_labelled(text: str, acts: Iterable[str]) -> Sentence:
    present = set(acts) - {"-"}
    if unknown := present - set(ACTS):
        raise ValueError(f"Unknown label {sorted(unknown)} on: {text}")
    return Sentence(text, {act: float(act in present) for act in ACTS})


def is_held_out(content: str) -> bool:
    """One in eight, chosen by content so that adding mail never moves a message across the line."""
    return hashlib.sha256(content.encode()).digest()[0] % 8 == 0


def letters(text: str) -> str:
    """What is left of a text whatever its wrapping, bullets and punctuation."""
    return "".join(character for character in text if character.isalnum())
