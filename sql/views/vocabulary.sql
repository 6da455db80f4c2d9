create view vocabulary as
select
    words.word_id,
    words.word,
    words.word in (
        select stop_words.word from stop_words
        except
        select identity_terms.term from identity_terms
    ) as is_stop
from words;

comment on view vocabulary is 'One row for each word, with its stop word flag.';
comment on column vocabulary.word_id is 'The word.';
comment on column vocabulary.word is 'Its text.';
comment on column vocabulary.is_stop is 'Whether rankings leave it out as a stop word.';
