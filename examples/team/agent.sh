#!/bin/sh
# An agent without a model. As the lead it plans three chapters; otherwise it writes the one that it was started for.
set -eu
prompt=$(cat)

# The key goes to curl on its input, where other users of the machine cannot read it.
call() {
    echo "Authorization: Bearer $ROPEWALK_API_KEY" |
        curl -sS --fail-with-body -H @- -H 'Content-Type: application/json' -d "$2" "$ROPEWALK_API_BASE/projects/$ROPEWALK_PROJECT/$1"
    echo
}

if [ "$ROPEWALK_KIND" = plan ]; then
    call task.create_many '{"tasks": [
        {"ref": "spin", "title": "Write the chapter on spinning"},
        {"ref": "tar", "title": "Write the chapter on tarring"},
        {"title": "Write the chapter on laying", "depends_on": ["spin", "tar"]}]}'
    exit
fi

subject=$(printf '%s\n' "$prompt" | grep -o 'chapter on [a-z]*' | head -n 1)
echo "Writing the $subject in chapters/$ROPEWALK_TASK.md."
mkdir -p chapters
echo "# The $subject" >"chapters/$ROPEWALK_TASK.md"
git add chapters
git commit -q --allow-empty -m "Write the $subject"
echo "Committed it. Delivering it for review, the hub answers:"
call delivery.submit_and_request_review "{\"session_id\": \"$ROPEWALK_SESSION\", \"fence\": $ROPEWALK_FENCE,
    \"summary\": \"Wrote the $subject.\", \"head\": \"$(git rev-parse HEAD)\"}"
