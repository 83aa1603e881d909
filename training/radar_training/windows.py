"""Cuts mail into the windows that one pass reads, as extractors/model/windows.ts does at run time."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor
from transformers import AutoTokenizer, PreTrainedTokenizerBase

from .mail import Mail

SUBJECT_TOKENS = 10
SENTENCE_TOKENS = 64
WINDOW_TOKENS = 160
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def load_tokenizer(name: str) -> PreTrainedTokenizerBase:
    tokenizer = AutoTokenizer.from_pretrained(name)
    tokenizer.backend_tokenizer.no_padding()
    tokenizer.backend_tokenizer.no_truncation()
    return tokenizer


def tokenize(mails: list[Mail], tokenizer: PreTrainedTokenizerBase) -> dict[str, list[int]]:
    """The tokens of every distinct text. A long one keeps its start and its end, where asks mostly stand."""
    texts = list({text: None for mail in mails for text in (mail.subject, *(one.text for one in mail.sentences))})
    encodings = tokenizer.backend_tokenizer.encode_batch_fast([f" {text}" for text in texts], add_special_tokens=False)
    half = SENTENCE_TOKENS // 2
    return {
        text: ids if len(ids) <= SENTENCE_TOKENS else ids[:half] + ids[-half:]
        for text, ids in zip(texts, (encoding.ids for encoding in encodings), strict=True)
    }


def cut(mails: list[Mail], tokenizer: PreTrainedTokenizerBase) -> list[Mail]:
    """Each message as one or more shorter ones that fit a window, with every sentence once and in order."""
    tokens = tokenize(mails, tokenizer)
    windows = []
    for mail in mails:
        start = used = 0
        for index, sentence in enumerate(mail.sentences):
            size = len(tokens[sentence.text]) + 1
            if used + size > WINDOW_TOKENS:
                windows.append(replace(mail, sentences=mail.sentences[start:index]))
                start, used = index, 0
            used += size
        windows.append(replace(mail, sentences=mail.sentences[start:]) if start else mail)
    return windows


@dataclass(frozen=True)
class Batch:
    ids: Tensor  # window, token
    visible: Tensor  # window, token: false on padding
    members: Tensor  # window, sentence, token: 1 where the token belongs to the sentence
    present: Tensor  # window, sentence: false on padding
    rows: Tensor  # for each sentence present, its number among all the sentences


class Encoded:
    """Windows as `[CLS] subject [SEP] sentence [SEP] sentence [SEP]`, ready on the device."""

    def __init__(self, windows: list[Mail], tokenizer: PreTrainedTokenizerBase) -> None:
        tokens = tokenize(windows, tokenizer)
        first, separator = tokenizer.cls_token_id, tokenizer.sep_token_id
        ids: list[int] = []
        owners: list[int] = []
        starts = [0]
        for window in windows:
            head = [first, *tokens[window.subject][:SUBJECT_TOKENS], separator]
            ids += head
            owners += [0] * len(head)
            for number, sentence in enumerate(window.sentences, 1):
                ids += [*tokens[sentence.text], separator]
                owners += [number] * (len(tokens[sentence.text]) + 1)
            starts.append(len(ids))
        self.padding = tokenizer.pad_token_id
        self.ids, self.owners = (torch.from_numpy(np.array(values)).to(DEVICE) for values in (ids, owners))
        self.starts, self.lengths = np.array(starts[:-1]), np.diff(starts)
        self.counts = np.array([len(window.sentences) for window in windows])
        self.first_rows = np.cumsum(self.counts) - self.counts
        self.sentence_count = int(self.counts.sum())

    def batch(self, chosen: np.ndarray) -> Batch:
        def column(values: np.ndarray) -> Tensor:
            return torch.from_numpy(values[chosen, None]).to(DEVICE)

        places = torch.arange(self.lengths[chosen].max(), device=DEVICE)
        numbers = torch.arange(self.counts[chosen].max(), device=DEVICE)
        visible = places < column(self.lengths)
        source = (column(self.starts) + places) * visible
        present = numbers < column(self.counts)
        members = (self.owners[source] * visible)[:, None, :] == numbers[None, :, None] + 1
        ids = self.ids[source].masked_fill(~visible, self.padding)
        return Batch(ids, visible, members.float(), present, (column(self.first_rows) + numbers)[present])

    def in_length_order(self, size: int) -> Iterator[Batch]:
        order = np.argsort(self.lengths)
        return (self.batch(order[start : start + size]) for start in range(0, len(order), size))

    def shuffled(self, size: int) -> Iterator[Batch]:
        """Endless batches, each of roughly one length so that little of it is padding."""
        while True:
            order = np.argsort(self.lengths * np.random.uniform(0.95, 1.05, len(self.lengths)))
            groups = [order[start : start + size] for start in range(0, len(order), size)]
            random.shuffle(groups)
            yield from map(self.batch, groups)
