create index members_by_name on members (name);
create index events_by_member on events (project_id, member_id, seq);
-- SQLite passes over this index unless status is one of its columns.
create index tasks_waiting on tasks (project_id, status, id) where status = 'open' and blocked <> 0;

-- Accepted deliveries by the day, in UTC, and by the workstream that their task was then in.
create table acceptance_counts (
    project_id ${long} not null,
    day ${long} not null,
    workstream text ${bytewise} not null,
    n ${long} not null,
    review_millis ${long} not null,
    primary key (project_id, day, workstream)
) ${clustered};

insert into acceptance_counts
select d.project_id, d.closed_at / 86400000, coalesce(t.workstream, ''), count(*), sum(d.closed_at - d.created_at)
from deliveries d join tasks t on t.id = d.task_id
where d.state = 'accepted'
group by 1, 2, 3;

drop index deliveries_accepted;

-- On PostgreSQL, the copy of the database on which nodes have served. A restored dump still names the one that it came from.
create table placement (
    instance text primary key
);
