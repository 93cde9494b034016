# Tells a Ropewalk hub of CI results, new heads and merges. Copy it to .github/workflows/.
#
# It needs the variable ROPEWALK_PROJECT_URL (https://hub.example.com/v1/projects/main) and the secret ROPEWALK_API_KEY:
#   ropewalk call key.mint '{"label": "github", "scopes": ["checks:report"]}'
# Both triggers run this file as the default branch has it, and it checks nothing out, so a pull request can neither
# change it nor read the key. A pull request can still change the workflow named CI: protect that with code owners.
name: Ropewalk
on:
  workflow_run:
    workflows: [CI]
    types: [completed]
  pull_request_target:
    types: [synchronize, closed]
permissions: {}
jobs:
  report:
    runs-on: ubuntu-latest
    env:
      HUB: ${{ vars.ROPEWALK_PROJECT_URL }}
      KEY: ${{ secrets.ROPEWALK_API_KEY }}
    steps:
      - name: Report the check "ci"
        if: github.event_name == 'workflow_run'
        run: |
          jq '.workflow_run | {head: .head_sha, name: "ci", url: .html_url, summary: "CI ended with \(.conclusion).",
                outcome: ({success: "passed", failure: "failed", timed_out: "failed"}[.conclusion] // "pending")}' "$GITHUB_EVENT_PATH" |
            curl --fail-with-body --retry 5 -sS -H "Authorization: Bearer $KEY" --data-binary @- "$HUB/check.report"
      - name: Report the head, and a merge of any kind
        if: github.event_name == 'pull_request_target'
        run: |
          jq '.pull_request | {pull_request: .number, head: .head.sha,
                merge_commit: (if .merged then .merge_commit_sha else null end)}' "$GITHUB_EVENT_PATH" |
            curl --fail-with-body --retry 5 -sS -H "Authorization: Bearer $KEY" --data-binary @- "$HUB/delivery.sync"
