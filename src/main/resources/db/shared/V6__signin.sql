-- A row is kept for any address that is tried, so that no answer tells who is a member.
create table signin_codes (
    email text primary key,
    hash text,
    expires_at ${long} not null,
    day_began ${long} not null,
    sent ${long} not null,
    wrong ${long} not null
);
create index signin_codes_by_day on signin_codes (day_began);

-- A client expires unless somebody consents to it.
create table oauth_clients (
    id text primary key,
    name text not null,
    redirect_uris text not null,
    expires_at ${long}
);
create index oauth_clients_by_expiry on oauth_clients (expires_at);

-- Authorization codes, which have a challenge, and refresh tokens. A spent one is kept, to notice its reuse.
create table oauth_tickets (
    hash text primary key,
    credential_id text ${bytewise} not null references credentials (id) on delete cascade,
    client_id text not null,
    audience text,
    redirect_uri text,
    challenge text,
    expires_at ${long} not null,
    spent_at ${long}
);
create index oauth_tickets_by_credential on oauth_tickets (credential_id);
create index oauth_tickets_by_expiry on oauth_tickets (expires_at);
