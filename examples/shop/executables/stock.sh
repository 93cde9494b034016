#!/bin/sh
# Lists the items of which fewer than $1 (or 5) are left.
echo "checking for stock under ${1:-5}" >&2
awk -F, -v least="${1:-5}" 'NR > 1 && $3 < least { print $1, $3 }' data/items.csv
