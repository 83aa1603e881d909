"""Reads each source into mail that carries only what that source knows."""

import gzip
import json
import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

from .mail import ASKS, MEETING_ASKS, Mail, Sentence, fully_labelled, is_held_out, letters

TRAINING = Path(__file__).parent.parent
LABELS = TRAINING / "labels"
NO_ASK = {"request": 0.0, "question": 0.0, "propose": 0.0, "chase": 0.0, "correction": 0.0}
NO_CHANGE = {"move": 0.0, "cancel": 0.0}
MAY_CHANGE = re.compile(
    r"\b(mov(e|ing)|push|shift|bump|postpon|switch|chang|delay|re-?sched|rearrang|instead|later|earlier|another|rain"
    r"|cancel|off\b|skip|no (longer|need|meeting)|not (be )?(meet|hav|hold|tak))",
    re.IGNORECASE,
)
# The public sets sometimes count these as requests. For Radar they are never tasks, so there they teach nothing.
COURTESY = re.compile(r"\b(if|should|with) (you have |there are )?(any )?(\w+ )?questions|hesitate to", re.IGNORECASE)
# To MailEx this asks for a meeting. For Radar it is a thing to do, with no time to agree on.
PHONES_ANOTHER = re.compile(
    r"\b[Cc]all (?:him|her|them|(?!\w+day)[A-Z][a-z]+)\b|\b[Gg]ive (?!me|us|you)(?:\w+ ){1,2}a call"
)

Row = dict[str, Any]
Span = tuple[int, int]


def read_rows(path: Path) -> list[Row]:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line) for line in content.splitlines() if line.strip()]


def run_script(name: str, rows: list[Row]) -> list[Any]:
    """What a script over the product's own code says of each message."""
    command = [shutil.which("npx") or "npx", "tsx", str(TRAINING / name)]
    lines = "".join(json.dumps({"subject": row["subject"] or "", "body": row["body"]}) + "\n" for row in rows)
    done = subprocess.run(command, input=lines.encode(), stdout=subprocess.PIPE, check=True, cwd=TRAINING.parent)
    return [json.loads(line) for line in done.stdout.splitlines()]


def split(rows: list[Row]) -> list[list[str]]:
    """The author's own sentences of each body, found by the product's code so that training sees what it will."""
    return run_script("split-sentences.ts", rows)


def locate(body: str, sentences: list[str]) -> list[Span]:
    """Where each sentence stands in the body; an empty span for one that cannot be found."""
    places = [index for index, character in enumerate(body) if character.isalnum()]
    haystack, searched = letters(body), 0
    spans = []
    for needle in map(letters, sentences):
        start = haystack.find(needle, searched) if needle else -1
        if start >= 0:
            searched = start + len(needle)
        spans.append((places[start], places[searched - 1] + 1) if start >= 0 else (0, 0))
    return spans


def overlap(one: Span, other: Span) -> int:
    return max(0, min(one[1], other[1]) - max(one[0], other[0]))


def public_sentence(
    text: str, known: dict[str, float], any_of: tuple[str, ...] = (), any_chance: float = 1.0
) -> Sentence:
    """No public set labels moves. Left unknown, `move` would soak up every odd ask, as nothing speaks against it."""
    settled = known if MAY_CHANGE.search(text) else known | NO_CHANGE
    return Sentence(text, settled, tuple(act for act in any_of if act not in settled), any_chance)


def mailex_sentence(text: str, events: set[str]) -> Sentence:
    no_change = {} if any("Meeting" in event for event in events) else NO_CHANGE
    if not any(event.startswith("Request") for event in events):
        # A counter-offer ("How about noon?") is an amendment to MailEx and a proposal to Radar.
        return Sentence(text) if "Amend_Meeting_Data" in events else public_sentence(text, NO_ASK | no_change)
    if COURTESY.search(text):
        return Sentence(text)
    if "Request_Meeting" in events and not PHONES_ANOTHER.search(text):
        return public_sentence(text, {}, MEETING_ASKS)
    return public_sentence(text, {} if "Request_Meeting_Data" in events else {"propose": 0.0} | no_change, ASKS)


def mailex(path: Path) -> list[Mail]:
    rows = read_rows(path)
    mails = []
    for row, texts in zip(rows, split(rows), strict=True):
        requests = [label for label in row["labels"] if label["type"].startswith("Request")]
        if any(label.get("start") is None for label in requests):
            continue
        events = [(one["type"], (one["start"], one["end"])) for one in row["labels"] if one.get("start") is not None]
        sentences = [
            mailex_sentence(text, {kind for kind, trigger in events if overlap(span, trigger)})
            for text, span in zip(texts, locate(row["body"], texts), strict=True)
        ]
        mails.append(Mail("mailex", row["subject"] or "", sentences, is_held_out(row["thread"]), bool(requests)))
    return mails


def parakweet(path: Path) -> list[Mail]:
    """Where its two readings disagree, the target lies between them."""
    mails = []
    for row in read_rows(path):
        text, first, second = " ".join(row["text"].split()), row["label"], row.get("secondLabel")
        chance = first if second is None else 0.65 * first + 0.35 * second
        sentence = public_sentence(text, {}, ASKS, chance) if chance else public_sentence(text, NO_ASK)
        if not (chance and COURTESY.search(text)):
            mails.append(Mail("parakweet", "", [sentence], is_held_out(text), first == 1))
    return mails


def written() -> list[Mail]:
    mails = []
    for path in sorted(LABELS.glob("written-*.txt")):
        for block in re.split(r"^##", path.read_text(encoding="utf8"), flags=re.MULTILINE)[1:]:
            subject, *lines = block.rstrip().split("\n")
            pairs = [line.split("|", 1) for line in lines if line.strip()]
            sentences = [fully_labelled(text.strip(), acts.strip().split(",")) for acts, text in pairs]
            asks = any(sentence.known[act] for sentence in sentences for act in ASKS)
            held_out = is_held_out(" ".join(sentence.text for sentence in sentences))
            mails.append(Mail("written", subject.strip(), sentences, held_out, asks))
    return mails


def enron(path: Path) -> list[Mail]:
    """The unlabelled mail, with labels on the sentences that were picked from it."""
    picks: dict[int, list[tuple[Span, list[str]]]] = defaultdict(list)
    for labels in sorted(LABELS.glob("picked-*.tsv")):
        for line in labels.read_text(encoding="utf8").splitlines():
            number, start, end, names = line.split("\t")
            picks[int(number)].append(((int(start), int(end)), names.split(",")))
    rows = read_rows(path)
    mails = []
    for index, (row, texts) in enumerate(zip(rows, split(rows), strict=True)):
        if index not in picks:
            mails.append(Mail("unlabelled", row["subject"] or "", [Sentence(text) for text in texts]))
            continue
        sentences = []
        for text, span in zip(texts, locate(row["body"], texts), strict=True):
            inside = [acts for pick, acts in picks[index] if overlap(span, pick) * 2 > pick[1] - pick[0]]
            sentences.append(
                fully_labelled(text, (act for acts in inside for act in acts)) if inside else Sentence(text)
            )
        mails.append(Mail("picked", row["subject"] or "", sentences, is_held_out(row["body"])))
    return mails
