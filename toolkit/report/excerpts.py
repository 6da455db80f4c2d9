"""A text cut down to what surrounds its matches."""

from toolkit.analysis.examples import Highlighter

_CONTEXT = 50
_MOST_MATCHES = 4

Excerpt = list[tuple[str, bool]]
"""Stretches of text, each with whether it is a match."""


def excerpt(text: str, highlighter: Highlighter | None = None) -> Excerpt:
    spans = highlighter.spans(text) if highlighter else []
    if len(spans) > _MOST_MATCHES:
        # The first use of each form, so that a repeated term cannot crowd out the word.
        firsts = {text[start:end].lower(): (start, end) for start, end in reversed(spans)}
        spans = sorted(firsts.values())
    pieces: Excerpt = []
    done = 0
    for start, end in spans:
        if start >= done:
            pieces += [(_shortened(text[done:start], head=done > 0, tail=True), False)]
            pieces += [(text[start:end], True)]
            done = end
    return [*pieces, (_shortened(text[done:], head=True, tail=False), False)]


def _shortened(text: str, *, head: bool, tail: bool) -> str:
    """Keep the ends that touch a match, cut at a space where there is one."""
    if len(text) <= 3 * _CONTEXT:
        return text
    reach = _CONTEXT if head and tail else 2 * _CONTEXT
    start = text[:reach].rsplit(" ", 1)[0] + " " if head else ""
    end = " " + text[-reach:].split(" ", 1)[-1] if tail else ""
    return f"{start}…{end}"
