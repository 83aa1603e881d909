"""Makes the sentence model from a data folder: python -m radar_training DATA"""

import argparse
import json
import random
import time
from pathlib import Path

import torch
from transformers import set_seed

from . import corpus, figures
from .baseline import regression_chances
from .calibration import WEIGHTS, calibrate_tasks
from .export import run_model, write_model
from .frames import reframed
from .mail import Mail
from .screen import Screen
from .slots import refilled
from .student import Student
from .targets import Targets, with_labels
from .teacher import Lessons, Teacher
from .variants import Rewriter, recombine
from .windows import Encoded, cut, load_tokenizer


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("data", type=Path, help="the data folder, or a corpus file that --save-corpus wrote")
    add("--save-corpus", type=Path, help="only split the data into this file, to train on a machine without Node")
    add("--out", type=Path, default=WEIGHTS, help="where the model goes; only there are its tasks calibrated")
    add("--only-calibrate", action="store_true", help="keep the shipped model, and fit its tasks' confidence again")
    add("--teacher", default="FacebookAI/roberta-large", help="a masked language model: its name or folder")
    add("--teachers", type=int, default=0, help="how many are averaged; with none, the student learns the labels")
    add("--teacher-epochs", type=float, default=3, help="passes over the labelled mail")
    add("--teacher-rate", type=float, default=2e-5, help="peak learning rate")
    add("--lessons", type=Path, help="a file that keeps the teachers' work, so that another student can skip it")
    add("--student", default="sentence-transformers/all-MiniLM-L6-v2", help="a BERT model: its name or folder")
    add("--layers", type=int, default=3, help="how many of the student's layers are kept")
    add("--heads", type=int, default=12, help="how many attention heads each keeps")
    add("--units", type=int, default=1536, help="how many feed-forward units each keeps")
    add("--wordings", type=int, default=12, help="rewordings of each written sentence")
    add("--variants", type=int, default=120_000, help="recombined written messages to distil over")
    add("--unlabelled", type=int, default=50_000, help="windows of the unlabelled mail to distil over")
    add("--steps", type=int, default=1400, help="training steps of the student")
    add("--batch", type=int, default=256, help="windows in each step of distilling")
    add("--screen-steps", type=int, default=400, help="training steps of the screen")
    return parser.parse_args()


def announce(stage: str) -> None:
    print(time.strftime("%X"), stage, flush=True)


def written_among(mails: list[Mail]) -> list[Mail]:
    return [mail for mail in mails if mail.source == "written"]


def variants_of(written: list[Mail], options: argparse.Namespace) -> list[Mail]:
    """They grow from the written mail, which is the only modern English here."""
    seeds = refilled(written * 2)
    texts = [text for seed in seeds for text in (seed.subject, *(one.text for one in seed.sentences)) if text]
    wordings = Rewriter(options.teacher).wordings(texts, options.wordings) if options.wordings else {}
    return recombine(seeds, wordings, options.variants)


def teach(windows: list[Mail], held_out: list[Mail], options: argparse.Namespace) -> Lessons:
    """Teachers that differ only by luck err differently on noisy labels, so their logits are averaged."""
    tokenizer = load_tokenizer(options.student)
    announce("Writing variants")
    unlabelled = [window for window in windows if window.source == "unlabelled"]
    labelled = with_labels(windows) + cut(reframed(windows) + refilled(written_among(windows)), tokenizer)
    lessons = labelled + random.sample(unlabelled, min(options.unlabelled, len(unlabelled)))
    lessons += cut(variants_of(written_among(windows), options), tokenizer)
    encoded = Encoded(lessons, load_tokenizer(options.teacher))
    unseen = Encoded(cut(held_out, tokenizer), load_tokenizer(options.teacher))
    opinions, answers = [], []
    for number in range(1, options.teachers + 1):
        announce(f"Fine-tuning teacher {number}")
        teacher = Teacher(options.teacher)
        teacher.learn(labelled, options.teacher_epochs, options.teacher_rate)
        answers.append(teacher.label(unseen)[0])
        announce(f"Teachers so far: {figures.score(held_out, torch.stack(answers).mean(0).sigmoid().cpu().numpy())}")
        logits, vectors = teacher.label(encoded)
        opinions.append(logits)
    return Lessons(Encoded(lessons, tokenizer), Targets(lessons), torch.stack(opinions).mean(0), vectors)


def lessons_for(windows: list[Mail], held_out: list[Mail], options: argparse.Namespace) -> Lessons:
    if options.lessons and options.lessons.exists():
        return Lessons.load(options.lessons)
    lessons = teach(windows, held_out, options)
    if options.lessons:
        lessons.save(options.lessons)
    return lessons


def learn_labels(windows: list[Mail], options: argparse.Namespace) -> tuple[Student, Screen]:
    """The written mail holds most of the rare acts, so it counts three times, twice with its slots refilled."""
    extra = refilled(written_among(windows) * 2) + reframed(windows)
    labelled = with_labels(windows) + cut(extra, load_tokenizer(options.student))
    encoded, targets = Encoded(labelled, load_tokenizer(options.student)), Targets(labelled)
    announce("Fine-tuning")
    student, screen = Student(options.student, options.layers, options.heads, options.units), Screen()
    student.fine_tune(encoded, targets, options.steps, rate=4e-4)
    screen.learn(encoded, targets.any_act(), options.screen_steps)
    return student, screen


def learn_lessons(lessons: Lessons, options: argparse.Namespace) -> tuple[Student, Screen]:
    announce("Distilling")
    student, screen = Student(options.student, options.layers, options.heads, options.units), Screen()
    student.distil(lessons, options.steps, options.batch)
    screen.learn(lessons.windows, lessons.logits.amax(-1).sigmoid(), options.screen_steps)
    return student, screen


def ship(student: Student, screen: Screen, held_out: list[Mail], options: argparse.Namespace) -> None:
    tokenizer = load_tokenizer(options.student)
    options.out.mkdir(parents=True, exist_ok=True)
    write_model(student, options.out / "model.onnx")
    screen.write(options.out / "screen.bin")
    tokenizer.backend_tokenizer.save(str(options.out / "tokenizer.json"), pretty=False)
    chances = run_model(options.out / "model.onnx", Encoded(cut(held_out, tokenizer), tokenizer))
    (options.out / "calibration.json").write_text(json.dumps(figures.fit_calibration(held_out, chances)) + "\n")
    announce(f"Student: {figures.score(held_out, chances)}")


def train(mails: list[Mail], options: argparse.Namespace) -> None:
    set_seed(1)
    training, held_out = [mail for mail in mails if not mail.held_out], [mail for mail in mails if mail.held_out]
    windows = cut(training, load_tokenizer(options.student))
    if options.teachers:
        ship(*learn_lessons(lessons_for(windows, held_out, options), options), held_out, options)
    else:
        ship(*learn_labels(windows, options), held_out, options)
    announce(f"Regression: {figures.score(held_out, regression_chances(training, held_out))}")


def main() -> None:
    options = read_options()
    mails = corpus.gather(options.data) if options.data.is_dir() else corpus.load(options.data)
    if options.save_corpus:
        corpus.save(mails, options.save_corpus)
        return
    if not options.only_calibrate:
        train(mails, options)
    if options.out == WEIGHTS:
        announce(f"Calibration: {calibrate_tasks([mail for mail in mails if mail.held_out])}")


if __name__ == "__main__":
    main()
