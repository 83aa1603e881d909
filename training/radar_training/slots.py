"""The same mail about another meeting, paper, day or hour, so that no one name decides what a sentence does."""

import random
import re
from dataclasses import replace

from .mail import Mail

MEETING_ACTS = ("propose", "move", "cancel", "accept", "decline")
# fmt: off
MEETINGS = (
    "meeting", "call", "sync", "catch-up", "check-in", "standup", "stand-up", "retro", "retrospective", "review",
    "walkthrough", "interview", "demo", "workshop", "kickoff", "kick-off", "briefing", "debrief", "huddle", "session",
    "one-to-one", "one-on-one", "1:1", "rehearsal", "run-through", "post-mortem", "appraisal", "appointment", "QBR",
)
MATTERS = (
    "budget", "planning", "project", "team", "sprint", "vendor", "client", "roadmap", "security", "quarterly", "weekly",
    "hiring", "launch", "board", "product", "pricing", "strategy", "architecture", "programme", "finance", "safety",
)
PAPERS = (
    "report", "draft", "deck", "spreadsheet", "invoice", "contract", "summary", "forecast", "estimate", "timesheet",
    "abstract", "brief", "memo", "checklist", "questionnaire", "spec", "manuscript", "write-up", "receipt", "bio",
)
PLURAL_PAPERS = ("slides", "figures", "numbers", "notes", "drawings", "files", "photos", "receipts", "logs", "mockups")
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")
MONTHS = ("January", "February", "March", "April", "June", "July", "August", "September", "October", "November")
HOURS = ("9am", "10am", "11am", "1pm", "2pm", "3pm", "4pm", "9:30", "10:30", "11:15", "14:00", "2:30", "15:30", "4:30")
# fmt: on
SWAPPED_SHARE = 0.7


def one_of(words: tuple[str, ...]) -> str:
    return rf"\b(?:{'|'.join(words)})(?![\w:-])"


# Only after these words is "review" or "draft" surely a noun.
DETERMINED = r"(\b(?:[Tt]he|[Oo]ur|[Yy]our|[Mm]y|\w+(?:day|row|week)'s) )"
MEETING = re.compile(rf"{DETERMINED}(?:{one_of(MATTERS)} )?{one_of(MEETINGS)}")
PAPER = re.compile(DETERMINED + one_of(PAPERS))


def meeting_name() -> str:
    return f"{random.choice(MATTERS)} {random.choice(MEETINGS)}" if random.random() < 0.5 else random.choice(MEETINGS)


def refill(text: str, about_a_meeting: bool) -> str:
    for words in (PLURAL_PAPERS, DAYS, MONTHS, HOURS):
        if random.random() < SWAPPED_SHARE:
            text = re.sub(one_of(words), random.choice(words), text, count=1)
    text = PAPER.sub(lambda match: match[1] + random.choice(PAPERS), text)
    return MEETING.sub(lambda match: match[1] + meeting_name(), text) if about_a_meeting else text


def refilled(mails: list[Mail]) -> list[Mail]:
    """Each message with its slots filled anew, under its own subject, another's or none."""
    return [
        replace(
            mail,
            subject=random.choice((mail.subject, random.choice(mails).subject, "")),
            sentences=[
                replace(one, text=refill(one.text, any(one.known[act] for act in MEETING_ACTS)))
                for one in mail.sentences
            ],
        )
        for mail in mails
    ]
