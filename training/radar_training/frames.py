"""The same deed in frames that ask for it and in frames that don't, so that the frame decides and not the verb."""

import random
import re
from dataclasses import replace

from .mail import ACTS, Mail, Sentence, fully_labelled

DEED = re.compile(r"(?:Please|(?:Can|Could|Would) you(?: please)?) (?!do|also|be |mind|not|let)([a-z][^,;:]+)[.?]")
NAMES = ("Amara", "Bastian", "Chiara", "Devon", "Farid", "The client", "My manager")
FRAMES = {
    "request": (
        "I need you to {deed}.",
        "You need to {deed}.",
        "Don't forget to {deed}.",
        "Please remember to {deed}.",
        "It would be great if you could {deed}.",
        "I'd appreciate it if you could {deed}.",
        "Would you be able to {deed}?",
        "I was hoping you could {deed}.",
        "{name} would like you to {deed}.",
        "{name} asked me to ask you to {deed}.",
    ),
    "chase,request": (
        "I still need you to {deed}.",
        "I'm still waiting for you to {deed}.",
        "Just another reminder to {deed}.",
        "Following up on my last email, could you {deed}?",
    ),
    "withdraw": (
        "You no longer need to {deed}.",
        "There's no need to {deed} after all.",
        "I don't need you to {deed} any more.",
        "You don't have to {deed} now.",
    ),
    "promise": ("I'll {own_deed}.", "We will {own_deed}.", "I'm going to {own_deed}."),
    "decline": ("I won't be able to {own_deed}.", "Sorry, I can't {own_deed}."),
    "-": (
        "{name} asked me to {own_deed}.",
        "{name} is going to {own_deed}.",
        "I've asked someone else to {deed}.",
        "Nobody expects you to {deed}.",
        "I'm not asking you to {deed}.",
        "Thanks for offering to {deed}.",
        "One day it might be good to {own_deed}.",
    ),
}
# These are no asks. Whether they take one back depends on what came before, so that stays unknown.
NEGATIONS = ("You don't need to {deed}.", "No need to {deed}.", "You do not have to {deed}.", "Don't bother to {deed}.")
PERSONS = {"me": "you", "us": "you", "my": "your", "your": "my", "you": "I"}
FRAMES_PER_DEED = 6


def framed(deed: str) -> Sentence:
    own_deed = " ".join(PERSONS.get(word, word) for word in deed.split())
    choices = [(acts, frame) for acts, frames in FRAMES.items() for frame in frames]
    acts, frame = random.choice([*choices, *(("", frame) for frame in NEGATIONS * 2)])
    text = frame.format(deed=deed, own_deed=own_deed, name=random.choice(NAMES))
    if acts:
        return fully_labelled(text, acts.split(","))
    return Sentence(text, {act: 0.0 for act in ACTS if act != "withdraw"})


def reframed(mails: list[Mail]) -> list[Mail]:
    """For each plain request of the written mail, that mail's subject over other framings of its deed."""
    return [
        replace(mail, sentences=[framed(match[1])])
        for mail in mails
        if mail.source == "written"
        for sentence in mail.sentences
        if sentence.known["request"] and (match := DEED.fullmatch(sentence.text))
        for _ in range(FRAMES_PER_DEED)
    ]
