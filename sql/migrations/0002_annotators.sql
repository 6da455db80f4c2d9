create table annotations (
    record_id integer not null, annotator varchar not null, label varchar not null
);
comment on table annotations is 'One row for each record and annotator who labelled it.';
comment on column annotations.record_id is 'The record.';
comment on column annotations.annotator is 'The annotator''s id in the source.';
comment on column annotations.label is 'The label that they gave.';

create table unused_annotations (
    record_id integer not null, annotator varchar, label varchar, reason varchar not null
);
comment on table unused_annotations is 'One row for each annotation that no statistic counts.';
comment on column unused_annotations.record_id is 'The record.';
comment on column unused_annotations.annotator is 'The annotator.';
comment on column unused_annotations.label is 'The label as written, if any.';
comment on column unused_annotations.reason is 'missing, or repeat: the first label counts.';

create table annotator_traits (
    annotator varchar not null, trait varchar not null, trait_value varchar not null
);
comment on table annotator_traits is 'One row for each annotator and trait that is known of them.';
comment on column annotator_traits.annotator is 'The annotator.';
comment on column annotator_traits.trait is 'Such as gender or age.';
comment on column annotator_traits.trait_value is 'The annotator''s value, as written.';

create table label_scale (place integer not null, label varchar not null, number double);
comment on table label_scale is 'One row for each label that annotators could give.';
comment on column label_scale.place is 'Its order, from 0.';
comment on column label_scale.label is 'The label.';
comment on column label_scale.number is 'Its value on an ordered scale; null on a nominal one.';

create table record_writers (record_id integer not null, writer varchar not null);
comment on table record_writers is 'One row for each record whose author is known.';
comment on column record_writers.record_id is 'The record.';
comment on column record_writers.writer is 'Who wrote its text.';

create table outside_labels (
    name varchar not null,
    kind varchar not null,
    id varchar not null,
    text varchar not null,
    label varchar,
    note varchar,
    origin varchar not null,
    label_column varchar
);
comment on table outside_labels is
'One row for each item that a researcher or a model labelled. The rows survive --replace.';
comment on column outside_labels.name is 'The person or model.';
comment on column outside_labels.kind is 'person or model.';
comment on column outside_labels.id is 'The item''s id when it was labelled.';
comment on column outside_labels.text is 'The item''s text then, one line for each field.';
comment on column outside_labels.label is 'The label; null for an item that was skipped.';
comment on column outside_labels.note is 'The person''s journal note.';
comment on column outside_labels.origin is 'The terminal, a file, or what a model was trained on.';
comment on column outside_labels.label_column is
'The corpus''s label column then, if it had a name.';

create table position_run (
    method varchar not null,
    forced_positions integer,
    topics integer not null,
    seed bigint not null,
    min_labels integer not null,
    shuffles integer not null,
    eps double not null,
    reconstruction_error double not null,
    verdict varchar not null
);
comment on table position_run is
'One row: the options and outcome of the last `annotators positions`, whose results are stored.';
comment on column position_run.method is 'robust or paper.';
comment on column position_run.forced_positions is 'The number given with --positions, if any.';
comment on column position_run.topics is 'The number of topics.';
comment on column position_run.seed is 'The seed of the topics, shuffles and clusters.';
comment on column position_run.min_labels is 'The labels that an annotator needs for a position.';
comment on column position_run.shuffles is 'The label shuffles behind the baseline.';
comment on column position_run.eps is 'DBSCAN''s radius, used by the paper''s method.';
comment on column position_run.reconstruction_error is 'Of the topics: 0 is exact, 1 no fit.';
comment on column position_run.verdict is
'no difference, continuum, undecided, groups, forced or clusters.';

create table topics (topic integer not null, top_words varchar not null);
comment on table topics is 'One row for each topic of the stored run.';
comment on column topics.topic is 'The topic, from 1, heaviest first.';
comment on column topics.top_words is 'Its heaviest words, parted by spaces.';

create table item_topics (
    record_id integer not null, topic integer not null, weight double not null
);
comment on table item_topics is 'One row for each record and topic that it has some of.';
comment on column item_topics.record_id is 'The record.';
comment on column item_topics.topic is 'The topic.';
comment on column item_topics.weight is 'The topic''s share of the record; they sum to 1.';

create table fingerprints (
    annotator varchar not null,
    topic integer not null,
    label varchar not null,
    weight double not null
);
comment on table fingerprints is 'One row for each annotator, topic and label of the stored run.';
comment on column fingerprints.annotator is 'The annotator.';
comment on column fingerprints.topic is 'The topic.';
comment on column fingerprints.label is 'The label.';
comment on column fingerprints.weight is
'The topic''s weight, summed over the items to which the annotator gave the label.';

create table annotator_positions (
    annotator varchar not null, position_number integer, x double, y double
);
comment on table annotator_positions is 'One row for each annotator in the stored run.';
comment on column annotator_positions.annotator is 'The annotator.';
comment on column annotator_positions.position_number is 'From 1, largest first; null for none.';
comment on column annotator_positions.x is 'Overall level of labels, or UMAP''s first axis.';
comment on column annotator_positions.y is 'Leaning by topic, or UMAP''s second axis.';

create table position_evidence (
    measure varchar not null,
    subject varchar not null,
    observed double,
    baseline double,
    p double
);
comment on table position_evidence is 'One row for each check of the stored run.';
comment on column position_evidence.measure is 'spread, valley, stability, clusters or silhouette.';
comment on column position_evidence.subject is 'The axis, the positions, or a trait.';
comment on column position_evidence.observed is 'The measure on the real labels.';
comment on column position_evidence.baseline is
'Its mean on labels shuffled within items; for a valley, on uniform samples.';
comment on column position_evidence.p is 'How often the baseline is as high, where tested.';
