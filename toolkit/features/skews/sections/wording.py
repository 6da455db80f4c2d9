"""Skews and groups in whole sentences, for a reader who has met no other part of skewlens."""

from collections.abc import Hashable
from dataclasses import replace
from urllib.parse import quote_plus

from toolkit.core.table import Row, grouped
from toolkit.features.inquiry import Inquiry
from toolkit.features.skews.views import skews
from toolkit.render.blocks import Block, Paragraph, Quote, Span, plain
from toolkit.render.figures import Evidence, Link

_UNITS = {"role": "appearances", "label": "records", "added": "pairs of texts"}
# Quoted alone, "men kill three times as often as women" would be a claim about the world.
_ROLE_CLAIMS = {
    "does": ("", "are said to", "as"),
    "undergoes": ("", "are said to be", "as"),
    "is": ("", "are described as", "as"),
    "has": ("For ", "the text speaks of their", "as for"),
}


def people(inquiry: Inquiry, group: str) -> str:
    """The group as a noun: women, old people, Jewish people."""
    if inquiry.by:
        return group if group == "the rest" else f"{inquiry.by} = {group}"
    return inquiry.nouns.get(group, group)


def compared_with(inquiry: Inquiry, row: Row) -> str:
    if parts := inquiry.intersections.get(row["identity_group"]):
        return " or ".join(f"other {people(inquiry, part)}" for part in parts)
    return people(inquiry, row["against"])


def anchor(group: str) -> str:
    return f"group-{quote_plus(group)}"


def link(group: str, text: str = "") -> Span:
    """To the group's page."""
    return Span(text or group, opens=Link(anchor(group)))


def page_of(inquiry: Inquiry, row: Row) -> str:
    """An intersection is shown on the pages of its two groups."""
    group: str = row["identity_group"]
    return inquiry.intersections.get(group, [group])[-1]


def sentence(inquiry: Inquiry, row: Row) -> list[str | Span]:
    group, attribute = row["identity_group"], skews.named(row)
    who, about = (
        link(page_of(inquiry, row), people(inquiry, group)),
        "with" if inquiry.by else "about",
    )
    times = Span(f"{skews.amount(row)} times as often", "strong")
    others = f" as those {about} {compared_with(inquiry, row)}."
    units = f"{inquiry.skews.unit.capitalize()} {about} "
    match row["kind"]:
        case "role":
            opening, verb, than = _ROLE_CLAIMS[row["role"]]
            who = who if opening else replace(who, text=who.text[0].upper() + who.text[1:])
            others = f" {than} {compared_with(inquiry, row)}."
            return [opening, who, f" {verb} ", attribute, " ", times, others]
        case "theme":
            words = f" words ({', '.join(row['words'][:3])}) "
            return [units, who, " have ", attribute, words, times, others]
        case "label":
            texts = f"Records whose {row['field']} is" if row["field"] else "Texts"
            if row["against"] == "its pair":
                others = " as the other record of their pair."
            return [f"{texts} {about} ", who, " are labelled ", attribute, " ", times, others]
        case "added":
            given = f" when the {inquiry.fields[0]} has "
            rest = " as where they do not."
            return ["Writers bring in ", who, given, attribute, ": it is there ", times, rest]
    return [units, who, " have the word ", attribute, " ", times, others]


def with_example(inquiry: Inquiry, row: Row) -> list[Block]:
    return [Paragraph(sentence(inquiry, row)), Quote(skews.marked_examples(row)[0])]


def unit(inquiry: Inquiry, row: Row) -> str:
    """What the row's `units` are."""
    if row["against"] == "its pair":
        return "pairs"
    return _UNITS.get(row["kind"], inquiry.skews.unit)


def evidence(inquiry: Inquiry) -> dict[Hashable, Evidence]:
    """For each `Skew` on the page."""
    by_group, found = grouped(inquiry.paged_skews, "identity_group"), dict[Hashable, Evidence]()
    for row in inquiry.paged_skews:
        group, kind, units = row["identity_group"], row["role"] or row["kind"], unit(inquiry, row)
        key = "/".join(filter(None, (group, kind, row["attribute"], row["field"])))
        title = f"{people(inquiry, group)}: {skews.described(row)}"
        command = inquiry.skews_command(group, rows=len(by_group[group]))
        more = inquiry.command(*command, "--examples", 20)
        figures = (
            f"{skews.counts(row)} {units} show it. The ratio is likely to be {skews.bounds(row)} "
            "(a 95% interval). q, the share of skews this strong that are expected to be chance, "
            f"is {skews.q_value(row)}."
        )
        remarks = [plain(sentence(inquiry, row)), figures]
        found[skews.Skew.of(row)] = Evidence(key, title, remarks, skews.marked_examples(row), more)
        for own in row["by_word"]:
            word = own["word"]
            share = f"{own['units']:,} of the theme's {row['units']:,} {units}"
            found[skews.Skew.of(own)] = Evidence(
                f"{key}/{word}",
                f"{title}, “{word}”",
                [f"“{word}”, in any of its forms, is in {share}."],
                skews.marked_examples(own),
                f"{more} --format json",
            )
    return found
