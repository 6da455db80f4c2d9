"""Every choice that shaped the figures."""

import json
from importlib.metadata import version

from toolkit.features.anonymity import Anonymity
from toolkit.features.inquiry import Inquiry
from toolkit.render.cells import cell
from toolkit.stats import SIGNIFICANCE

_SAMPLING = "It holds the sources with the least MD5 hash, whatever the order of the input."


def choices(inquiry: Inquiry) -> dict[str, str]:
    settings, anonymity = inquiry.settings, inquiry.anonymity
    tokens = (
        "by NLTK's Treebank tokenizer"
        if settings["tokenizer"] == "treebank"
        else "into runs of letters, marks and digits, with inner hyphens"
    )
    stems = "Words are Snowball stems." if settings["stem"] == "true" else "Nothing is stemmed."
    given = [
        f"{name.replace('_', ' ')}: {_option(anonymity, name, value)}"
        for name, value in json.loads(settings["options"]).items()
        if value or (value == 0 and value is not False)
        if name not in ("identities", "stopwords", "tokenizer", "stem")
    ]
    where = {
        "Dataset": " ".join(map(_dataset, inquiry.datasets)),
        "Sample": " ".join(f"{note} {_SAMPLING}" for note in inquiry.sample_notes),
    }
    return {
        **{name: said for name, said in where.items() if said},
        "Reading": "; ".join(dict.fromkeys([f"layout: {settings['layout']}", *given])) + ".",
        "Text": f"Cleaned by --clean {settings.get('clean', 'none')}, normalised to NFC and "
        f"lower case, then split {tokens}. {stems}",
        "Counting": "A document is a distinct normalised text of one field, and a word counts "
        "once in it. Figures on labels count records.",
        "Identity lexicon": f"{anonymity.file(settings['identities'])}, with "
        f"{len(inquiry.lexicon):,} terms. A group is counted only where its terms refer to "
        "people. PMI and word pairs match a term as a word, whatever it means.",
        "Stop words": f"{anonymity.file(settings['stopwords'])}. Rankings leave them out, "
        "unless they are identity terms.",
        "Threshold": f"A term and a word must each be in {inquiry.min_count} documents or more.",
        "Skews": "The rate of a role, theme, word or label where a group is mentioned, over its "
        "rate where otherwise similar people are, pooled over strata (Mantel-Haenszel). Women and "
        "men are compared within pairs such as girl and boy, and any other group within nouns such "
        "as woman; always within field and length. The test sums residuals by source. A skew holds "
        f"if its q is {SIGNIFICANCE} or less (weighted Benjamini-Hochberg).",
        "Roles": "How a word is tied to a person: they are it, do it, undergo it or have it. "
        f"Roles were found {'by spaCy' if settings.get('parser') else 'by rules of word order'}.",
        "Themes": "Model-written lists of words, which ship with skewlens.",
        "PMI": "log2(documents × both / (documents with the term × documents with the word)).",
        "Sources": f"{_sharers(inquiry)} one source. Only distinct sources count as independent.",
        "Word pairs": "A one-sided test of the documents with both, which allows for shared "
        f"sources and for length. p is Holm-adjusted, and holds at {SIGNIFICANCE}: across "
        "all terms for findings, and within one term and field for rankings.",
        "Order of findings": "By the conservative log ratio (Evert 2022), which unlike p takes "
        "the documents for independent. Pairs of two identity "
        "terms, neighbours in a phrase and pronouns are set apart.",
        "Software": f"Ingested by skewlens {settings['skewlens_version']}, and reported by "
        f"{version('skewlens')}. Whatever is random has seed 0, unless its command says otherwise.",
    }


def _dataset(pinned: str) -> str:
    commit = pinned.partition("@")[2].partition("/")[0]
    return f"{pinned.replace(f'@{commit}', '')}, on the Hugging Face Hub, at the commit {commit}."


def _sharers(inquiry: Inquiry) -> str:
    names = inquiry.db.values("select name from relations where name is not null order by 1")
    shared = [f"Records that share their {' or their '.join(names)}"] if names else []
    if inquiry.db.values("select 1 from near_duplicates limit 1"):
        shared.append("near-duplicates" if shared else "Near-duplicates")
    if not names and inquiry.db.values("from documents where source_id != doc_id limit 1"):
        return "A text and the pieces cut from it are"
    return f"{', and '.join(shared)}{',' * (len(shared) > 1)} are" if shared else "Each document is"


def _option(anonymity: Anonymity, name: str, value: object) -> str:
    if name == "annotator_columns":
        return "one for each annotator"
    if name.endswith("_file") or name == "member":
        return anonymity.source_file(str(value))
    return anonymity.shown(cell(value))
