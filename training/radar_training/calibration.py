"""Fits the calibration's slope to the tasks that the whole product makes of the held-out mail."""

import json

import numpy as np

from .mail import Mail
from .sources import TRAINING, run_script

WEIGHTS = TRAINING.parent / "extractors/model/weights"
SURE = 0.9
SLOPES = np.arange(0.5, 1.01, 0.05)


def deserves_a_task(mail: Mail) -> bool:
    return bool(mail.asks) or any(one.known.get(act) for one in mail.sentences for act in ("cancel", "chase"))


def steepest_honest_slope(logits: np.ndarray, asks: np.ndarray, intercept: float) -> float:
    """The steepest at which the tasks that skip the user's confirmation are right as often as they claim."""

    def is_honest(slope: float) -> bool:
        confidences = 1 / (1 + np.exp(-slope * logits - intercept))
        sure = confidences >= SURE
        return bool(asks[sure].sum() >= confidences[sure].sum())

    return round(float(max(filter(is_honest, SLOPES), default=SLOPES[0])), 2)


def calibrate_tasks(held_out: list[Mail]) -> dict[str, float]:
    """The extractors drop many of the model's sure mistakes, so a task deserves more trust than its sentence."""
    path = WEIGHTS / "calibration.json"
    line = json.loads(path.read_text())
    mails = [mail for mail in held_out if mail.source in ("mailex", "written")]
    rows = [{"subject": mail.subject, "body": "\n\n".join(one.text for one in mail.sentences)} for mail in mails]
    confidences = np.array(run_script("task-confidences.ts", rows)).clip(1e-6, 1 - 1e-6)
    logits = (np.log(confidences / (1 - confidences)) - line["intercept"]) / line["slope"]
    line["slope"] = steepest_honest_slope(
        logits, np.array([deserves_a_task(mail) for mail in mails]), line["intercept"]
    )
    path.write_text(json.dumps(line) + "\n")
    return line
