-- A blob is loose until the row that refers to it is committed, and again once that row is gone.
create table blobs (
  id text primary key,
  loose_since ${long}
);
create index blobs_loose on blobs (loose_since) where loose_since is not null;

create table blob_chunks (
  blob_id text not null references blobs (id),
  seq ${long} not null,
  data ${bytes} not null,
  primary key (blob_id, seq)
);

-- The generation rises whenever the set of packs changes, which tells a node that its copy is behind.
create table repositories (
  project_id ${long} primary key references projects (id),
  generation ${long} not null default 0,
  main_branch text,
  handler_network ${long} not null default 0
);

create table git_packs (
  project_id ${long} not null references projects (id),
  name text not null,
  size ${long} not null,
  pack_blob text not null references blobs (id),
  index_blob text not null references blobs (id),
  primary key (project_id, name)
);

-- A mirrored ref was only ever written by the mirror, which may therefore rewind or prune it.
create table git_refs (
  project_id ${long} not null references projects (id),
  name text ${bytewise} not null,
  target text not null,
  mirrored ${long} not null,
  updated_at ${long} not null,
  primary key (project_id, name)
);

create table mirrors (
  project_id ${long} primary key references projects (id),
  url text not null,
  credential_env text,
  tried_at ${long} not null,
  fetched_at ${long},
  error text
);

create table handler_logs (
  project_id ${long} not null references projects (id),
  seq ${long} not null,
  id text not null unique,
  handler text not null,
  commit_id text not null,
  member text not null,
  status text not null,
  exit_code ${long} not null,
  http_status ${long},
  started_at ${long} not null,
  duration_ms ${long} not null,
  stderr ${bytes} not null,
  primary key (project_id, seq)
);
create index handler_logs_age on handler_logs (started_at);
