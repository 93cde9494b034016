create table teams (
    project_id ${long} not null references projects (id),
    name text ${bytewise} not null,
    state text not null,
    revision ${long} not null,
    -- Its description, its lead's instructions and its members, as JSON.
    config text not null,
    -- Its latest launch.
    launch_id text,
    primary key (project_id, name)
);

create table launches (
    id text ${bytewise} primary key,
    project_id ${long} not null references projects (id),
    team text ${bytewise} not null,
    member_id text ${bytewise} not null,
    goal text,
    parent ${long},
    integrate text,
    limits text not null,
    -- Whether nothing is left to plan.
    planned ${long} not null,
    -- What has been used of its limits.
    attempts ${long} not null default 0,
    spent_micros ${long} not null default 0,
    started_at ${long} not null,
    stopped_at ${long}
);
create index launches_live on launches (project_id, id) where stopped_at is null;
create index launches_by_team on launches (project_id, team);

create table runners (
    project_id ${long} not null references projects (id),
    id text ${bytewise} not null,
    name text not null,
    runtimes text not null,
    verifies ${long} not null,
    max_parallel ${long} not null,
    -- Its latest poll. An earlier one that still waits has nobody to answer.
    poll text not null,
    seen_at ${long} not null,
    primary key (project_id, id)
);

-- An attempt's id is also the agent id of its key, and so of its sessions and events.
create table attempts (
    id text ${bytewise} primary key,
    project_id ${long} not null references projects (id),
    launch_id text ${bytewise} references launches (id) on delete cascade,
    kind text not null,
    state text not null,
    member_id text ${bytewise} not null,
    teammate text,
    leads ${long} not null,
    runtime text,
    runner_id text ${bytewise} not null,
    task_id ${long},
    head text,
    -- What a person asked of a one-shot run.
    request text,
    credential_id text,
    -- The ledger's last event before it began.
    after_seq ${long} not null,
    outcome text,
    note text,
    -- Whether it uses up one of its task's attempts.
    counts ${long} not null default 0,
    input_tokens ${long},
    output_tokens ${long},
    cost_micros ${long},
    started_at ${long} not null,
    deadline ${long} not null,
    expires_at ${long} not null,
    ended_at ${long},
    -- After a quota error, when its runtime may be tried again.
    rests_until ${long}
);
create index attempts_open on attempts (project_id, runner_id) where state <> 'ended';
create index attempts_by_launch on attempts (launch_id, id);
create index attempts_by_task on attempts (task_id, id) where task_id is not null;
create index attempts_resting on attempts (runner_id, rests_until) where rests_until is not null;

create table transcripts (
    attempt_id text ${bytewise} not null references attempts (id) on delete cascade,
    part ${long} not null,
    text text not null,
    at ${long} not null,
    primary key (attempt_id, part)
);
create index transcripts_by_time on transcripts (at);

-- A team's delivery, for as long as its runner may owe it a push, a verification or a merge.
create table handovers (
    task_id ${long} primary key,
    project_id ${long} not null,
    delivery_id text ${bytewise} not null,
    launch_id text ${bytewise} not null references launches (id) on delete cascade,
    runner_id text ${bytewise} not null,
    checked_head text not null,
    merged_head text not null
);
create index handovers_by_runner on handovers (project_id, runner_id);
