-- A check that the hub judges itself, for one head of one delivery. It is waiting to be judged while `due_at` is set.
create table hub_checks (
    delivery_id text ${bytewise} not null references deliveries (id),
    fingerprint text not null,
    project_id ${long} not null,
    question text not null,
    result text not null,
    due_at ${long},
    primary key (delivery_id, fingerprint)
);
create index hub_checks_due on hub_checks (due_at) where due_at is not null;
create index deliveries_unmerged on deliveries (project_id, id)
    where head is not null and merged_at is null and state in ('in_review', 'accepted');

-- The secret signs each message, so it cannot be kept as a hash.
create table webhooks (
    project_id ${long} primary key references projects (id),
    url text not null,
    secret text not null,
    after_seq ${long} not null,
    failures ${long} not null,
    due_at ${long} not null,
    error text
);

-- When the database was restored from a backup. Every later fence is above that time in milliseconds.
create table restores (
    at ${long} primary key
);

-- Where its head left the main branch. Once it is merged, git can no longer tell.
alter table deliveries add column base text;
