#!/usr/bin/env bash
# The body of the GitHub Action in action.yml.
set -uo pipefail

if [ -n "$PLUGIN" ]; then
  args=(plugin "$PLUGIN")
else
  args=(stack ${STACK:+"$STACK"})
  [ "$START" = true ] && args+=(--start)
fi

log=$(mktemp)
node "$(dirname "$0")/../bin/stackproof.js" "${args[@]}" ${TAGS:+--tags "$TAGS"} ${SHARD:+--shard "$SHARD"} --out "$OUT" | tee "$log"
status=$?
echo "verdict=$(tail -n 1 "$log" | node -p 'JSON.parse(fs.readFileSync(0, "utf8") || "{}").verdict ?? ""')" >>"$GITHUB_OUTPUT"
rm "$log"
exit $status
