create table task_words (id bigint primary key, words tsvector not null);
-- A pending list would be read in full by every search.
create index task_words_index on task_words using gin (words) with (fastupdate = off);
