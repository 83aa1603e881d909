"""Scores a model's chances on the held-out mail, and fits the calibration there."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, f1_score

from .mail import ACTS, ASKS, MEETING_ASKS, Mail, Sentence


def ask_chances(mails: list[Mail], chances: np.ndarray, acts: tuple[str, ...] = ASKS) -> np.ndarray:
    """For each message, the chance that its likeliest sentence asks for something."""
    any_ask = 1 - np.prod(1 - chances[:, [ACTS.index(act) for act in acts]], axis=1)
    return np.maximum.reduceat(any_ask, np.cumsum([0, *(len(mail.sentences) for mail in mails[:-1])]))


def asks_to_meet(sentence: Sentence) -> bool:
    return bool(sentence.any_of) and set(sentence.any_of) <= set(MEETING_ASKS)


def score(mails: list[Mail], chances: np.ndarray) -> dict[str, float]:
    """F1 from 0.5 up: of "this message asks" for each source, and of each act on the model-labelled sentences."""
    figures = {}
    asks = ask_chances(mails, chances)
    for source in ("mailex", "parakweet", "written"):
        chosen = [index for index, mail in enumerate(mails) if mail.source == source]
        asking = [mails[index].asks for index in chosen]
        figures[source] = f1_score(asking, asks[chosen] >= 0.5, zero_division=0)
        figures[f"{source} average precision"] = average_precision_score(asking, asks[chosen])
    mailex = [index for index, mail in enumerate(mails) if mail.source == "mailex"]
    meets = [any(map(asks_to_meet, mails[index].sentences)) for index in mailex]
    figures["mailex meetings"] = f1_score(meets, ask_chances(mails, chances, MEETING_ASKS)[mailex] >= 0.5)
    sentences = [sentence for mail in mails for sentence in mail.sentences]
    rows = [index for index, sentence in enumerate(sentences) if len(sentence.known) == len(ACTS)]
    for column, act in enumerate(ACTS):
        truth = [sentences[row].known[act] == 1 for row in rows]
        figures[act] = f1_score(truth, chances[rows, column] >= 0.5, zero_division=0)
    figures["mean of acts"] = np.mean([figures[act] for act in ACTS])
    return {name: round(float(figure), 3) for name, figure in figures.items()}


def fit_calibration(mails: list[Mail], chances: np.ndarray) -> dict[str, float]:
    """Platt scaling from a message's likeliest ask to whether the message does ask."""
    chosen = [index for index, mail in enumerate(mails) if mail.source in ("mailex", "written")]
    asks = ask_chances(mails, chances)[chosen].clip(1e-4, 1 - 1e-4)
    line = LogisticRegression().fit(np.log(asks / (1 - asks))[:, None], [mails[index].asks for index in chosen])
    return {"slope": round(float(line.coef_[0, 0]), 3), "intercept": round(float(line.intercept_[0]), 3)}
