alter table casts add column has_speaker boolean default false;
comment on column casts.has_speaker is
'Whether, besides the persons that are counted, there is an I, we or you that has a group.';
