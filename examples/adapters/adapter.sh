#!/bin/sh
# The request is one line of JSON. sed is enough for a path without quotes or backslashes; for the brief, use jq.
set -eu
output_dir=$(sed -n 's/.*"output_dir":"\([^"]*\)".*/\1/p')
echo "writing to $output_dir" >&2
cp -R exercise/. "$output_dir"
echo '{"status": "completed"}'
