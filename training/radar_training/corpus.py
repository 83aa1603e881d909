"""Gathers every source, and keeps out all that also stands in a development file."""

import json
import lzma
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from . import sources
from .mail import Mail, Sentence, letters

TELLING_LETTERS = 30
STOCK_PHRASE_USES = 6


def without_development_mail(mails: list[Mail], data: Path) -> list[Mail]:
    """Drops a message that equals a development one, or shares with one a sentence that is no stock phrase."""
    messages = sources.split(sources.read_rows(data / "labelled/mailex.dev.jsonl"))
    messages += [[row["text"]] for row in sources.read_rows(data / "labelled/parakweet.dev.jsonl")]
    whole = {letters("".join(texts)) for texts in messages}
    shared = {letters(text) for texts in messages for text in texts}
    keys = [[letters(sentence.text) for sentence in mail.sentences] for mail in mails]
    uses = Counter(key for distinct in {tuple(own) for own in keys} for key in distinct)
    telling = {key for key in shared if len(key) >= TELLING_LETTERS and uses[key] < STOCK_PHRASE_USES}
    return [
        mail for mail, own in zip(mails, keys, strict=True) if "".join(own) not in whole and telling.isdisjoint(own)
    ]


def gather(data: Path) -> list[Mail]:
    mails = [
        *sources.mailex(data / "labelled/mailex.train.jsonl"),
        *sources.parakweet(data / "labelled/parakweet.train.jsonl"),
        *sources.written(),
        *sources.enron(data / "unlabelled.jsonl.gz"),
    ]
    return without_development_mail([mail for mail in mails if mail.sentences], data)


def save(mails: list[Mail], path: Path) -> None:
    path.write_bytes(lzma.compress(json.dumps([asdict(mail) for mail in mails]).encode(), preset=2))


def load(path: Path) -> list[Mail]:
    rows = json.loads(lzma.decompress(path.read_bytes()))
    return [Mail(**row | {"sentences": [Sentence(**sentence) for sentence in row["sentences"]]}) for row in rows]
