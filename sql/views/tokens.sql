create view tokens as
select
    packed_tokens.field_id,
    packed_tokens.doc_id,
    (abs(packed_tokens.place) >> 1) - 1 as token_number,
    packed_tokens.word_id,
    packed_tokens.place > 0 as is_first,
    (packed_tokens.place & 1) = 1 as continues_phrase
from packed_tokens;

comment on view tokens is 'One row for each token of each document.';
comment on column tokens.field_id is 'The document''s field.';
comment on column tokens.doc_id is 'The document.';
comment on column tokens.token_number is 'The token''s place in the document, from 0.';
comment on column tokens.word_id is 'The word.';
comment on column tokens.is_first is 'Whether this is the word''s first use in the document.';
comment on column tokens.continues_phrase is 'Whether only white space parts it from the last.';
