"""New mail for the teacher to label, so that the student meets today's English and the rare acts often enough."""

import random

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from .fitting import half_precision
from .mail import Mail, Sentence
from .windows import DEVICE, SENTENCE_TOKENS

MASKED_SHARE = 0.2
CANDIDATES = 40
TEMPERATURE = 1.6


class Rewriter:
    """Swaps some words of a sentence for others that a masked language model finds plausible there."""

    def __init__(self, name: str) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForMaskedLM.from_pretrained(name, dtype=torch.float32).to(DEVICE).eval()

    @torch.no_grad()
    def rewrite(self, texts: list[str]) -> list[str]:
        inputs = self.tokenizer(texts, padding=True, truncation=True, max_length=SENTENCE_TOKENS)
        ids, visible = (torch.tensor(inputs[name], device=DEVICE) for name in ("input_ids", "attention_mask"))
        special = torch.isin(ids, torch.tensor(self.tokenizer.all_special_ids, device=DEVICE))
        masked = (torch.rand(ids.shape, device=DEVICE) < MASKED_SHARE) & ~special
        with half_precision():
            logits = self.model(ids.masked_fill(masked, self.tokenizer.mask_token_id), visible).logits
        best = logits[masked].float().topk(CANDIDATES)
        ids[masked] = best.indices.gather(1, (best.values / TEMPERATURE).softmax(-1).multinomial(1))[:, 0]
        return self.tokenizer.backend_tokenizer.decode_batch(ids.tolist())

    def wordings(self, texts: list[str], count: int) -> dict[str, list[str]]:
        """`count` wordings of each text, in chains of three that drift further and further from it."""
        found: dict[str, list[str]] = {text: [] for text in texts}
        ordered = sorted(found, key=len)
        for start in range(0, len(ordered), 1024):
            latest = originals = ordered[start : start + 1024]
            for turn in range(count):
                latest = self.rewrite(latest if turn % 3 else originals)
                for original, wording in zip(originals, latest, strict=True):
                    found[original].append(wording.strip() or original)
        return found


def splice(one: str, other: str) -> str:
    """The start of one sentence and the end of another, joined at a word that both have."""
    first, second = one.split(), other.split()
    joints = [(left, second.index(word)) for left, word in enumerate(first) if left and word in second[:-1]]
    if not joints:
        return one
    left, right = random.choice(joints)
    return " ".join(first[:left] + second[right:])


def recombine(seeds: list[Mail], wordings: dict[str, list[str]], count: int) -> list[Mail]:
    """Seed messages with sentences reworded, dropped, spliced or borrowed, and subjects swapped."""
    texts = [sentence.text for seed in seeds for sentence in seed.sentences]

    def reword(text: str) -> str:
        return random.choice(wordings.get(text) or [text]) if random.random() < 0.8 else text

    def vary(text: str) -> list[str]:
        own, other, luck = reword(text), reword(random.choice(texts)), random.random()
        if luck < 0.15:
            return []
        if luck < 0.3:
            return [splice(own, other)]
        if luck < 0.34:
            return [f"{own.rstrip('.!?')}{random.choice((', and', ', but', ' -', ';', ', so'))} {other}"]
        if luck < 0.39:
            return [own.rstrip(".!?") or own]
        return [own, other] if luck < 0.5 else [own]

    mails = []
    for seed in random.choices(seeds, k=count):
        varied = [text for sentence in seed.sentences for text in vary(sentence.text)] or [reword(random.choice(texts))]
        subject = random.choices((reword(seed.subject), random.choice(seeds).subject, ""), (6, 3, 1))[0]
        kept = [random.choice(varied)] if random.random() < 0.15 else varied
        mails.append(Mail("variant", subject, [Sentence(text) for text in kept]))
    return mails
