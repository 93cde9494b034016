-- Whose a staged blob is, until an operation reads it.
create table eval_uploads (
    blob_id text primary key,
    project_id ${long} not null,
    agent_id text not null,
    bytes ${long} not null,
    at ${long} not null
);
create index eval_uploads_by_time on eval_uploads (at);

-- A Version has no number, and is seen by nobody, while its Cases are going in. `criteria` and `coverage` are JSON.
create table eval_versions (
    id ${serial},
    project_id ${long} not null references projects (id),
    benchmark text ${bytewise} not null,
    number ${long},
    criteria text not null,
    coverage text not null default '{}',
    hash text not null default '',
    -- Of ids and inputs alone: `hash` is never shown, since guesses at held-out values could be tried against it.
    input_hash text not null default '',
    cases ${long} not null default 0,
    held_out ${long} not null default 0,
    largest ${long} not null default 0,
    runs_scored ${long} not null default 0,
    created_at ${long} not null
);
create unique index eval_versions_by_name on eval_versions (project_id, benchmark, number);

-- `input`, `expected` and `tags` are JSON. `n` counts from 0.
create table eval_cases (
    version_id ${long} not null,
    n ${long} not null,
    id text ${bytewise} not null,
    held_out ${long} not null,
    tags text not null,
    expected text,
    input text not null,
    primary key (version_id, n)
);
create unique index eval_cases_by_id on eval_cases (version_id, id, n);

-- A Run has no `public_id`, and is seen by nobody, while its outputs are going in. A Group is the Runs of one `group_id`.
create table eval_runs (
    id ${serial},
    public_id text unique,
    project_id ${long} not null references projects (id),
    version_id ${long} not null references eval_versions (id),
    group_id text,
    trial ${long} not null default 0,
    name text not null,
    tree text,
    receipt text,
    member_name text not null,
    by_checker ${long} not null,
    state text not null,
    error text,
    -- JSON: the Harness Version and limits of a managed Run.
    managed text,
    outputs ${long} not null default 0,
    largest ${long} not null default 0,
    -- JSON: the sums of its sheets, and what its outputs and its judge used.
    tally text,
    usage text,
    created_at ${long} not null,
    completed_at ${long}
);
create unique index eval_runs_by_receipt on eval_runs (project_id, receipt);
create index eval_runs_by_group on eval_runs (group_id, trial);
create index eval_runs_by_version on eval_runs (version_id, trial, id);
create index eval_runs_by_tree on eval_runs (version_id, tree);

create table eval_outputs (
    run_id ${long} not null,
    n ${long} not null,
    latency_ms double precision,
    tokens ${long},
    cost double precision,
    output ${bytes} not null,
    primary key (run_id, n)
);

-- `rubric` is the place among the Version's approved Rubrics.
create table eval_observations (
    run_id ${long} not null,
    n ${long} not null,
    rubric ${long} not null,
    held_out ${long} not null,
    result text not null,
    reason text,
    model text,
    cost double precision,
    -- JSON: what people have ruled, and what each ruling replaced.
    rulings text,
    primary key (run_id, n, rubric)
) ${clustered};
create index eval_observations_by_result on eval_observations (run_id, result, n, rubric);

-- The same results at a byte each, so that a comparison reads a few hundred rows and not every observation.
create table eval_sheets (
    run_id ${long} not null,
    part ${long} not null,
    marks ${bytes} not null,
    primary key (run_id, part)
);

create table eval_harnesses (
    id ${serial},
    project_id ${long} not null references projects (id),
    name text ${bytewise} not null,
    number ${long} not null,
    hash text not null,
    run text not null,
    setup text,
    source_blob text not null,
    runtime_blob text,
    state text not null,
    log text,
    created_at ${long} not null
);
create unique index eval_harnesses_by_name on eval_harnesses (project_id, name, number);

-- JSON: a project's `judge` and its managed `profile`.
create table eval_settings (
    project_id ${long} not null references projects (id),
    name text not null,
    value text not null,
    primary key (project_id, name)
);

-- `round` grows when a job is asked for again, so that a worker that is just finishing does not delete it.
create table eval_jobs (
    kind text not null,
    subject ${long} not null,
    project_id ${long} not null,
    round ${long} not null,
    leased_until ${long} not null,
    primary key (kind, subject)
);
