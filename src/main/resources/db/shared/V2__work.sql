create table work_settings (
    project_id ${long} primary key references projects (id),
    settings text not null
);

-- What changes as a task is worked on. Its id is its project's number above 32 bits, and its own below.
create table tasks (
    id ${long} primary key,
    project_id ${long} not null references projects (id),
    title text not null,
    status text not null,
    priority ${long} not null,
    workstream text ${bytewise},
    parent ${long},
    labels text not null,
    paths text not null,
    revision ${long} not null,
    creator text not null,
    contract_hash text not null,
    specs_hash text not null,
    -- One bit for each reason not to offer it, kept up to date by Readiness.
    blocked ${long} not null default 0,
    -- Whether it has stopped blocking its dependents and its parent.
    clears ${long} not null default 0,
    fence ${long} not null default 0,
    -- The live claim.
    session_id text,
    holder text ${bytewise},
    expires_at ${long},
    -- The execution that is prepared, running or unknown.
    execution_id text,
    checkpoint_seq ${long},
    -- The latest delivery and, while it stands, its head and what is known of it.
    delivery_id text,
    head text,
    verified ${long} not null default 0,
    merged ${long} not null default 0,
    -- The author of a returned delivery, to whom it is offered first.
    offered_to text ${bytewise},
    created_at ${long} not null,
    -- When its status last changed.
    moved_at ${long} not null
);
create index tasks_ready on tasks (project_id, priority, id) where status = 'open' and blocked = 0;
create index tasks_ready_in_workstream on tasks (project_id, workstream, priority, id)
    where status = 'open' and blocked = 0 and workstream is not null;
create index tasks_offered on tasks (project_id, offered_to) where offered_to is not null;
create index tasks_by_status on tasks (project_id, status, id);
create index tasks_by_workstream on tasks (project_id, workstream, id) where workstream is not null;
create index tasks_by_parent on tasks (parent, clears) where parent is not null;
create index tasks_by_expiry on tasks (project_id, expires_at) where expires_at is not null;

create table task_texts (
    task_id ${long} primary key references tasks (id) on delete cascade,
    description text,
    acceptance text not null,
    specs text not null,
    checks text not null
);

create table task_labels (
    label text ${bytewise} not null,
    task_id ${long} not null,
    primary key (label, task_id)
) ${clustered};

-- The ids that imported tasks had at their source, in lower case.
create table task_aliases (
    project_id ${long} not null,
    alias text ${bytewise} not null,
    task_id ${long} not null references tasks (id) on delete cascade,
    primary key (project_id, alias)
) ${clustered};
create index task_aliases_by_task on task_aliases (task_id);

-- The empty label counts every task; the empty workstream, those that have none.
create table task_counts (
    project_id ${long} not null,
    label text ${bytewise} not null,
    workstream text ${bytewise} not null,
    status text not null,
    n ${long} not null,
    primary key (project_id, label, workstream, status)
) ${clustered};

create table dependencies (
    task_id ${long} not null references tasks (id) on delete cascade,
    on_id ${long} not null references tasks (id) on delete cascade,
    primary key (task_id, on_id)
) ${clustered};
create index dependents on dependencies (on_id, task_id);

-- The paths of live claims. Each ends in a slash, and the repository's root is the empty text.
create table claim_paths (
    task_id ${long} not null,
    path text ${bytewise} not null,
    project_id ${long} not null,
    primary key (task_id, path)
) ${clustered};
create index claim_paths_by_path on claim_paths (project_id, path);

-- The permanent history. Checkpoints and comments live here and nowhere else.
create table events (
    project_id ${long} not null,
    seq ${long} not null,
    type text not null,
    task_id ${long},
    at ${long} not null,
    member_id text ${bytewise},
    agent_id text,
    person ${long} not null,
    data text,
    primary key (project_id, seq)
);
create index events_by_task on events (task_id, seq);
create index remarks_by_task on events (task_id, seq) where type in ('task.commented', 'wait.resolved');

create table sessions (
    id text ${bytewise} primary key,
    project_id ${long} not null,
    task_id ${long} not null references tasks (id),
    member_id text ${bytewise} not null,
    agent_id text ${bytewise} not null,
    client_info text,
    -- The last fence that it was given, and the last context that it is known to have read.
    fence ${long} not null,
    context_hash text,
    started_at ${long} not null,
    last_active ${long} not null,
    ended_at ${long}
) ${clustered};
create index sessions_by_task on sessions (task_id, member_id);
create index sessions_to_resume on sessions (project_id, agent_id, id) where ended_at is null;

create table executions (
    id text ${bytewise} primary key,
    project_id ${long} not null,
    task_id ${long} not null references tasks (id),
    session_id text ${bytewise} not null references sessions (id),
    member_id text ${bytewise} not null,
    state text not null,
    context_hash text not null,
    paths text not null,
    summary text,
    evidence text not null,
    started_at ${long},
    ended_at ${long}
);
create index executions_by_session on executions (session_id);
create index executions_unknown on executions (project_id, id) where state = 'unknown';

create table waits (
    id text ${bytewise} primary key,
    project_id ${long} not null,
    task_id ${long} not null references tasks (id),
    member_id text ${bytewise} not null,
    question text not null,
    opened_at ${long} not null,
    closed_at ${long}
);
create index waits_open on waits (project_id, task_id) where closed_at is null;

-- A delivery and its one review.
create table deliveries (
    id text ${bytewise} primary key,
    project_id ${long} not null,
    task_id ${long} not null references tasks (id),
    member_id text ${bytewise} not null,
    state text not null,
    summary text not null,
    head text ${bytewise},
    pull_request text,
    pull_number text,
    evidence text not null,
    context_changed ${long} not null,
    merge_commit text,
    merged_at ${long},
    review_id text not null unique,
    reviewer text,
    -- Who approved or returned it, as JSON. A failed check returns it with no member.
    verdict text,
    created_at ${long} not null,
    closed_at ${long}
);
create index deliveries_in_review on deliveries (project_id, id) where state = 'in_review';
create index deliveries_by_task on deliveries (task_id, id);
create index deliveries_by_head on deliveries (project_id, head) where head is not null;
create index deliveries_by_pull on deliveries (project_id, pull_number) where pull_number is not null;
create index deliveries_accepted on deliveries (project_id, closed_at) where state = 'accepted';

create table check_results (
    project_id ${long} not null,
    head text ${bytewise} not null,
    name text not null,
    outcome text not null,
    summary text,
    url text,
    at ${long} not null,
    primary key (project_id, head, name)
);
