"""The n-gram logistic regression that the encoder has to beat."""

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from .mail import ACTS, Mail, Sentence


def target(sentence: Sentence, act: str) -> float | None:
    """A regression cannot learn "any of these", so such a sentence counts as the first act named."""
    return sentence.any_chance if act in sentence.any_of[:1] else sentence.known.get(act)


def regression_chances(training: list[Mail], held_out: list[Mail]) -> np.ndarray:
    sentences = [one for mail in training for one in mail.sentences if one.known or one.any_of]
    ngrams = TfidfVectorizer(ngram_range=(1, 3), min_df=2, sublinear_tf=True, token_pattern=r"\w+|[?!]")
    features = ngrams.fit_transform(sentence.text for sentence in sentences)
    unseen = ngrams.transform(sentence.text for mail in held_out for sentence in mail.sentences)
    columns = []
    for act in ACTS:
        known = {row: value >= 0.5 for row, one in enumerate(sentences) if (value := target(one, act)) is not None}
        regression = LogisticRegression(C=10, class_weight="balanced", max_iter=300)
        columns.append(regression.fit(features[list(known)], list(known.values())).predict_proba(unseen)[:, 1])
    return np.stack(columns, axis=1)
