-- The import that is under way. A project has at most one.
create table imports (
    project_id ${long} primary key references projects (id),
    id text not null,
    member_id text not null,
    origin text not null,
    dry_run ${long} not null,
    items ${long} not null,
    links ${long} not null,
    touched_at ${long} not null
);

-- What has been uploaded of it. `entry` is JSON; `item` is kept only where a task's fields are to be replaced.
create table import_items (
    project_id ${long} not null,
    seq ${long} not null,
    ref text ${bytewise} not null,
    task_id ${long} not null,
    -- The status that a new task gets when it is published.
    new_status text,
    entry text not null,
    item text,
    primary key (project_id, seq)
);
create unique index import_items_by_ref on import_items (project_id, ref);

-- What each imported task was like at its source when it was last taken over, so that a change on either side shows.
create table imported_tasks (
    task_id ${long} primary key references tasks (id) on delete cascade,
    project_id ${long} not null,
    ref text ${bytewise} not null,
    origin text ${bytewise} not null,
    content text not null,
    links text not null,
    status text not null,
    revision ${long} not null
);
create unique index imported_tasks_by_origin on imported_tasks (project_id, origin, ref);
create index imported_tasks_by_ref on imported_tasks (project_id, ref);

-- Without these, each staged task that is discarded would cost a scan for rows that refer to it.
create index executions_by_task on executions (task_id);
create index waits_by_task on waits (task_id);
