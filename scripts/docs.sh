#!/bin/sh
# Checks the given stacks and plugins, and builds one report of them all in reports/docs.
# Usage: docs.sh FOLDER...   PLUGIN_PYTHON names the interpreter for the Python plugins.
set -e

out=reports/docs
failed=0
rm -rf "$out"

for subject; do
  shift
  run="$out/runs/$subject"
  echo "Checking $subject" >&2
  if [ -f "$subject/stack.json" ]; then
    make -s -C "$subject" build >&2
    node bin/stackproof.js stack "$subject" --start --out "$run" >/dev/null || failed=1
  else
    node bin/stackproof.js plugin "$subject" ${PLUGIN_PYTHON:+--python "$PLUGIN_PYTHON"} --out "$run" >/dev/null || failed=1
  fi
  set -- "$@" "$run/messages.ndjson"
done

# A subject that fails is in the report too, which is where to read why.
node bin/stackproof.js report "$@" --out "$out"
exit $failed
