create table schema_migrations (version integer not null, name varchar not null);
comment on table schema_migrations is 'One row for each migration that this file has had.';
comment on column schema_migrations.version is 'The highest is the file''s schema version.';
comment on column schema_migrations.name is 'The migration''s file name.';

create table shipped_objects (kind varchar not null, name varchar not null);
comment on table shipped_objects is 'One row for each object that skewlens made, and not you.';
comment on column shipped_objects.kind is 'table, view, macro or table macro.';
comment on column shipped_objects.name is 'The object''s name.';

create table settings (name varchar not null, value varchar);
comment on table settings is 'One row for each option or version that shaped this file.';
comment on column settings.name is 'The setting.';
comment on column settings.value is 'Its value; lists are JSON.';

create table source_files (
    file_id integer not null,
    name varchar not null,
    sha256 varchar not null,
    size bigint not null,
    records bigint not null
);
comment on table source_files is 'One row for each file that was read.';
comment on column source_files.file_id is 'The order of reading, from 0.';
comment on column source_files.name is 'The file, archive member or stream.';
comment on column source_files.sha256 is 'The SHA-256 of its bytes.';
comment on column source_files.size is 'Its size in bytes.';
comment on column source_files.records is 'The records that it gave.';

create table skipped_rows (file varchar, line bigint, reason varchar, content varchar);
comment on table skipped_rows is 'One row for each bad row that --skip-bad passed over.';
comment on column skipped_rows.file is 'The file that holds it.';
comment on column skipped_rows.line is 'Its line, from 1.';
comment on column skipped_rows.reason is 'What is wrong with it.';
comment on column skipped_rows.content is 'The row as written.';

create table fields (field_id smallint not null, field varchar not null, n_docs bigint not null);
comment on table fields is 'One row for each text column.';
comment on column fields.field_id is 'The field''s place, from 0.';
comment on column fields.field is 'Its name, such as premise.';
comment on column fields.n_docs is 'Its documents.';

create table records (
    record_id integer not null, id varchar not null, label varchar, source_id integer
);
comment on table records is 'One row for each row of the sources.';
comment on column records.record_id is 'The order of reading, from 0.';
comment on column records.id is 'The source''s own id, or # and the record''s number from 1.';
comment on column records.label is 'The class label; null where unlabelled.';
comment on column records.source_id is 'Equal for records that share a source, such as a premise.';

create table record_texts (
    record_id integer not null, field_id smallint not null, doc_id integer, text varchar
);
comment on table record_texts is 'One row for each record and field.';
comment on column record_texts.record_id is 'The record.';
comment on column record_texts.field_id is 'The field.';
comment on column record_texts.doc_id is 'The text''s document; null where the text is empty.';
comment on column record_texts.text is 'The text as written.';

create table record_columns (record_id integer not null);
comment on table record_columns is 'One row for each record, with the sources'' other columns.';
comment on column record_columns.record_id is 'The record.';

create table record_parses (
    record_id integer not null, field_id smallint not null, parse varchar, binary_parse varchar
);
comment on table record_parses is 'One row for each record and field, if ingested with --parses.';
comment on column record_parses.record_id is 'The record.';
comment on column record_parses.field_id is 'The field.';
comment on column record_parses.parse is 'The labelled constituency parse.';
comment on column record_parses.binary_parse is 'The unlabelled binary parse.';

create table documents (
    doc_id integer not null,
    field_id smallint not null,
    record_id integer not null,
    source_id integer not null,
    n_tokens integer not null,
    length_band smallint not null
);
comment on table documents is 'One row for each distinct, non-empty normalised text of a field.';
comment on column documents.doc_id is 'The document; unique across fields.';
comment on column documents.field_id is 'Its field.';
comment on column documents.record_id is 'The first record that holds it.';
comment on column documents.source_id is 'That record''s source, or else the document itself.';
comment on column documents.n_tokens is 'Its length in tokens.';
comment on column documents.length_band is 'Its length up to 20, then a step for each 10% more.';

create table words (word_id integer not null, word varchar not null);
comment on table words is 'One row for each distinct token.';
comment on column words.word_id is 'The word; shared by all fields.';
comment on column words.word is 'Its normalised text, or its stem with --stem.';

-- Three columns share one, since the time to write this table goes by its number of columns.
create table packed_tokens (
    field_id smallint not null,
    doc_id integer not null,
    word_id integer not null,
    place integer not null
);
comment on table packed_tokens is 'One row for each token, as stored. Query the tokens view.';
comment on column packed_tokens.field_id is 'The document''s field.';
comment on column packed_tokens.doc_id is 'The document.';
comment on column packed_tokens.word_id is 'The word.';
comment on column packed_tokens.place is
'2 * (token_number + 1) + continues_phrase; negative where the word is a repeat.';

create table word_band_counts (
    field_id smallint not null,
    word_id integer not null,
    length_band smallint not null,
    docs integer not null
);
comment on table word_band_counts is 'One row for each field, word and band of document length.';
comment on column word_band_counts.field_id is 'The field.';
comment on column word_band_counts.word_id is 'The word.';
comment on column word_band_counts.length_band is 'The band.';
comment on column word_band_counts.docs is 'The band''s documents that hold the word.';

create table constituents (
    field_id smallint not null,
    doc_id integer not null,
    kind varchar not null,
    phrase varchar not null
);
comment on table constituents is 'One row for each distinct noun or verb phrase of a document.';
comment on column constituents.field_id is 'The document''s field.';
comment on column constituents.doc_id is 'The document.';
comment on column constituents.kind is 'np or vp.';
comment on column constituents.phrase is 'Its tokens, parted by spaces.';

create table stop_words (word varchar not null);
comment on table stop_words is 'One row for each word of the stop list, identity terms included.';
comment on column stop_words.word is 'The word.';

create table identity_terms (
    term varchar not null,
    category varchar not null,
    identity_group varchar not null,
    ambiguous boolean not null
);
comment on table identity_terms is 'One row for each term of the identity lexicon.';
comment on column identity_terms.term is 'The word or phrase, normalised.';
comment on column identity_terms.category is 'Such as gender, religion or age.';
comment on column identity_terms.identity_group is 'Shared by terms for the same people.';
comment on column identity_terms.ambiguous is 'Whether it often means something else.';
