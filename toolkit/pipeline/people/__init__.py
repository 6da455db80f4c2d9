"""Who each sentence mentions and what it says of them, found from a corpus file's own tables."""

from collections.abc import Callable, Iterator
from functools import partial

import polars as pl

from toolkit.core.errors import SkewlensError
from toolkit.core.limits import Limits
from toolkit.languages import ENGLISH, Language, from_pack
from toolkit.languages.lexicons import lexicon_in
from toolkit.pipeline.people.attributes import Attributes, named_attributes
from toolkit.pipeline.people.batches import BatchReader, ReadBatch
from toolkit.pipeline.people.casts import Casts
from toolkit.pipeline.people.finder import PeopleFinder
from toolkit.pipeline.people.parser import Parser
from toolkit.pipeline.people.rows import RowMaker, TableRows, Tally
from toolkit.pipeline.people.sentences import sentence_batches
from toolkit.readers.threads import map_in_thread
from toolkit.store.connection import Connection
from toolkit.store.database import fetch_table, statement
from toolkit.store.frames import insert_frame
from toolkit.store.packs import read_languages
from toolkit.text.lexicon import stored_lexicon
from toolkit.text.normaliser import Normaliser
from toolkit.text.packs import Pack

Progress = Callable[[str, int, int | None], None]
# A parser is slow, so its batches are small enough for the progress bar to move.
BATCH_TOKENS, PARSED_TOKENS = 400_000, 20_000
# Of the memory limit, for each token of a batch.
_BYTES_PER_TOKEN = 2_500
TABLES = (
    *("term_variants", "word_attributes", "theme_words", "minor_words", "person_units"),
    *("unit_attributes", "appearances", "packed_mentions", "packed_roles", "document_casts"),
    *("casts", "intersections", "wordings", "role_forms", "attribute_names", "pronoun_terms"),
)


def find_people(connection: Connection, on_progress: Progress = lambda *step: None) -> None:
    """Fill TABLES anew, inside the caller's transaction."""
    for table in TABLES:
        connection.execute(f"delete from {table}")
    for table, frame in _Search(connection, on_progress).rows():
        if len(frame):
            insert_frame(connection, table, frame)


def describe_terms(connection: Connection) -> None:
    """For a file from before parts of speech. It keeps its terms, categories and groups."""
    shipped = ENGLISH.lexicon(Normaliser.of(_settings(connection)))
    terms = [term for (term,) in connection.execute("select term from identity_terms").fetchall()]
    entries = [shipped.get(term) for term in terms]
    connection.execute(
        statement("people/describe_terms"),
        {
            "terms": terms,
            "counterparts": [entry and entry.counterpart for entry in entries],
            "parts": [
                entry.part_of_speech if entry else ENGLISH.guess_part_of_speech(term)
                for term, entry in zip(terms, entries, strict=True)
            ],
        },
    )


def _settings(connection: Connection) -> dict[str, str]:
    return dict(connection.execute("select name, value from settings").fetchall())


class _Search:
    def __init__(self, connection: Connection, on_progress: Progress) -> None:
        self._connection, self._on_progress = connection, on_progress
        settings = _settings(connection)
        self._normaliser = Normaliser.of(settings)
        self._lexicon = stored_lexicon(fetch_table(connection.execute("from identity_terms")).rows)
        self._languages = read_languages(connection)
        self._tally = Tally(Casts({entry.term: entry for entry in self._lexicon}))
        self._in_templates = pl.DataFrame(connection.sql(statement("people/template_slots")))
        self._parser = None
        if model := settings.get("parser"):
            self._parser = Parser(model, self._normaliser.clean)
            if self._parser.language not in (each.code for each in self._languages.values()):
                raise SkewlensError(
                    f"The model '{model}' parses '{self._parser.language}', and nobody is looked "
                    "for in that language here. Give --parser a model of the corpus's language."
                )
        self._attributes: list[pl.DataFrame] = []
        self._minor_words: list[pl.DataFrame] = []
        self._young_nouns: set[str] = set()

    def rows(self) -> Iterator[TableRows]:
        listed = self._connection.execute("select language_id, language from languages order by 1")
        for number, code in listed.fetchall():
            # With --by, the words of any language can be compared.
            language = self._languages.get(number) or from_pack(Pack("und", {}))
            yield from self._of_language(number, code, language)

        casts, wordings = self._tally.casts, self._tally.wordings
        yield "intersections", casts.intersection_table()
        yield "casts", casts.table(self._young_nouns)
        yield "wordings", wordings.of_mentions.table
        pronouns = {word for each in self._languages.values() for word in each.pronouns}
        yield "pronoun_terms", pl.DataFrame({"term": sorted(pronouns)})
        names = named_attributes(pl.concat(self._attributes))
        yield "attribute_names", names.drop("spelled")
        if self._minor_words:
            minor = pl.concat(self._minor_words)
            renamed = names.filter(pl.col("attribute") != pl.col("spelled"))
            also = minor.join(renamed, left_on="word", right_on="spelled")
            minor = minor.vstack(also.select(word="attribute", identity_group="identity_group"))
            yield "minor_words", minor.unique().sort(minor.columns)

    def _of_language(self, number: int, code: str, language: Language) -> Iterator[TableRows]:
        normaliser, is_read = self._normaliser, number in self._languages
        lexicon = lexicon_in(language, self._lexicon, normaliser)
        words = self._words(number, language)
        variants = language.variants(words["word"], lexicon, normaliser)
        yield "term_variants", pl.DataFrame(list(variants))

        describer = Attributes(language, lexicon, normaliser)
        attributes = describer.of_words(words).with_columns(language=pl.lit(code))
        # A vocabulary can be large.
        del words
        # A word of two languages is two attributes.
        taken = max(
            (each["attribute_id"].to_numpy().max(initial=0) for each in self._attributes),
            default=None,
        )
        if taken is not None:
            renumbered = pl.col("attribute_id").rank("dense").cast(pl.Int32) + int(taken)
            attributes = attributes.with_columns(renumbered)
        self._attributes.append(attributes)
        own = pl.lit(number).alias("language_id")
        yield "word_attributes", attributes.select("word_id", "attribute_id", own)
        if not is_read:
            return
        yield "theme_words", describer.theme_words(attributes["word"]).with_columns(own)

        parser = self._parser if self._parser and self._parser.language == code else None
        finder = partial(PeopleFinder, language, lexicon, normaliser, self._tally.casts.groups)
        named = attributes.select("word", "attribute_id")
        reader = BatchReader(finder, normaliser, named, self._in_templates)
        maker = RowMaker(self._tally, number, language, lexicon, parser)
        size = PARSED_TOKENS if parser else BATCH_TOKENS
        size = min(size, Limits.current().memory_bytes // _BYTES_PER_TOKEN)
        batches = sentence_batches(self._connection, number, language, size, normaliser.clean)
        yield from self._of_sentences(filter(len, batches), reader, maker)
        forms = self._tally.wordings.of_roles.table.filter(language_id=number)
        yield "role_forms", describer.of_roles(forms.drop("language_id"))
        self._minor_words.append(describer.minor_words(reader.names()))
        young = (language.shared_noun(normaliser.word(n), lexicon) for n in language.young_nouns)
        self._young_nouns.update(filter(None, young))

    def _words(self, number: int, language: Language) -> pl.DataFrame:
        """Another language's stop word is none here."""
        words = pl.DataFrame(self._connection.sql(statement("people/word_counts"), params=[number]))
        lists = (each.stop_words(self._normaliser) for each in self._languages.values())
        foreign = set[str]().union(*lists).difference(language.stop_words(self._normaliser))
        return words.with_columns(pl.col("is_stop") & ~pl.col("word").is_in(list(foreign)))

    def _of_sentences(
        self, batches: Iterator[pl.DataFrame], reader: BatchReader, maker: RowMaker
    ) -> Iterator[TableRows]:
        ((last,),) = self._connection.execute("select max(doc_id) from documents").fetchall()

        def batch_rows(batch: ReadBatch) -> tuple[int, list[TableRows]]:
            return batch.sentences["doc_id"][-1], list(maker.rows(batch))

        # The connection stays with this thread, while one reads a batch and one makes its rows.
        for doc_id, found in map_in_thread(batch_rows, map_in_thread(reader.read, batches)):
            self._on_progress("Finding people", doc_id, last)
            yield from found
        yield maker.last_rows()
