create table members (
    id text ${bytewise} primary key,
    name text not null,
    email text unique,
    owner ${long} not null,
    created_at ${long} not null
);

create table organizations (
    key text primary key,
    name text not null,
    created_by text not null references members (id),
    created_at ${long} not null
);

create table projects (
    id ${long} primary key,
    public_id text not null unique,
    key text not null unique,
    organization text not null references organizations (key),
    name text not null,
    brief text,
    created_at ${long} not null
);

create table workstreams (
    project_id ${long} not null references projects (id),
    key text ${bytewise} not null,
    name text not null,
    primary key (project_id, key)
) ${clustered};

create table memberships (
    project_id ${long} not null references projects (id),
    member_id text ${bytewise} not null references members (id),
    role text not null,
    workstreams text not null,
    primary key (project_id, member_id)
) ${clustered};
create index memberships_by_member on memberships (member_id);

-- A credential with scopes of its own reaches every project of its member; any other, those in its grants.
create table credentials (
    id text ${bytewise} primary key,
    agent_id text not null,
    member_id text ${bytewise} not null references members (id),
    kind text not null,
    label text not null,
    scopes text,
    created_at ${long} not null,
    expires_at ${long},
    revoked_at ${long}
) ${clustered};
create index credentials_by_member on credentials (member_id);

create table grants (
    credential_id text ${bytewise} not null references credentials (id) on delete cascade,
    project_id ${long} not null references projects (id),
    scopes text not null,
    primary key (credential_id, project_id)
) ${clustered};

-- Keys, access tokens and sign-in cookies, by their SHA-256.
create table secrets (
    hash text ${bytewise} primary key,
    credential_id text ${bytewise} not null references credentials (id) on delete cascade,
    audience text,
    expires_at ${long}
) ${clustered};
create index secrets_by_credential on secrets (credential_id);
create index secrets_by_expiry on secrets (expires_at);

create table signin_links (
    hash text primary key,
    member_id text ${bytewise} not null references members (id),
    reach text not null,
    expires_at ${long} not null
);
create index signin_links_by_expiry on signin_links (expires_at);

-- The project of a hub operation is 0.
create table receipts (
    project_id ${long} not null,
    agent_id text ${bytewise} not null,
    request_id text ${bytewise} not null,
    fingerprint text not null,
    operation text not null,
    result text not null,
    task text,
    workstream text,
    at ${long} not null,
    primary key (project_id, agent_id, request_id)
);
create index receipts_by_time on receipts (at);

-- No foreign keys: a record outlives its key and its member.
create table access_records (
    id ${serial},
    at ${long} not null,
    project_id ${long} not null,
    member_id text ${bytewise},
    credential_id text ${bytewise},
    person ${long} not null,
    surface text not null,
    action text not null,
    status ${long} not null,
    request_id text not null,
    task text ${bytewise}
);
create index access_by_time on access_records (at);
create index access_by_project on access_records (project_id, id);
create index access_by_member on access_records (project_id, member_id, id);
create index access_by_credential on access_records (project_id, credential_id, id);
create index access_by_task on access_records (project_id, task, id) where task is not null;
