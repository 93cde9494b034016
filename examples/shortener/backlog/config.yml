project_name: Shortener
statuses: [To Do, In Progress, Done]
task_prefix: link
