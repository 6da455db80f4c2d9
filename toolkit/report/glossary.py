"""The field's jargon in plain words, to stand beside the figure that first uses it."""

import re

_MEANINGS = {
    r"\bPMI\b|\bpmi\b": "PMI (pointwise mutual information) is how much more often two words "
    "share a text than they would by chance.",
    r"\b[Bb]its\b|log2": "Bits (log2) count doublings: 0 is no difference, 1 is twice as often, "
    "2 is four times.",
    r"95% interval": "A 95% interval is the range of values that fit the data.",
    r"Holm|[Aa]djusted|\bp =": "p is how often chance alone would give so large a result, which "
    "holds at 0.05 or less.",
    r"Holm": "Holm's adjustment raises p for the number of tests made.",
    r"\bsources?\b": "Related texts, such as those of one writer, story or premise, are one "
    "source, and are not taken as separate evidence.",
    r"\bAUCs?\b": "AUC is how often a model scores a positive record above a negative one: 0.5 "
    "is guessing, and 1 is perfect.",
    r"BPSN": "BPSN compares the group's negatives with everyone else's positives, and BNSP its "
    "positives with their negatives.",
    r"[Ss]ilhouette": "A silhouette is how well groups stand apart: near 0 not at all, 1 fully.",
    r"\bkappa\b": "Kappa is agreement beyond chance, up to 1.",
    r"\bz:": "z is the distance from chance, in standard errors.",
}


class Glossary:
    def __init__(self) -> None:
        self._unused = dict(_MEANINGS)

    def explain(self, text: str) -> str:
        """The meanings of the jargon here that no earlier text had."""
        found = [term for term in self._unused if re.search(term, text)]
        return " ".join(self._unused.pop(term) for term in found)
