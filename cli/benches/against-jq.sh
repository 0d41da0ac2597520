#!/usr/bin/env bash
# Compares the time that `wireview decode --where` takes with that of `wireview decode | jq`.
#
# Usage: against-jq.sh WIREVIEW JQ CORPUS [BYTES] [ROUNDS]
#
# The inputs are copies of real OTLP traces up to BYTES, as one message and as a stream of spans. The
# question is for the spans of one trace. The two ways take turns and must find the same spans, and
# the best round of each counts. The time is the clock's, since both ways use several cores.
set -euo pipefail
wireview=$(realpath "$1") jq=$(realpath "$2") bytes=${4:-100000000} rounds=${5:-3}
cd "$3"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

IFS=$'\t' read -r file include proto message _ < <(grep ^otlp/traces MANIFEST.tsv)
request=(--otlp -I "$include" --proto "$proto" --message "$message")
span=(--otlp -I "$include" --proto "$proto" --message trace.v1.Span --delimited)
path=resourceSpans.scopeSpans.spans

"$wireview" decode "${request[@]}" --each $path "$file" >"$scratch/spans.jsonl"
"$wireview" encode "${span[@]}" "$scratch/spans.jsonl" >"$scratch/spans"
# shellcheck disable=SC2016 # The variable is jq's.
id=$("$jq" -rn 'input.traceId' "$scratch/spans.jsonl") select='select(.traceId == $id)'

repeat() {
  local size
  size=$(wc -c <"$1")
  for ((copied = 0; copied < bytes; copied += size)); do cat "$1"; done
}
repeat "$file" >"$scratch/message"
repeat "$scratch/spans" >"$scratch/stream"

ours_message() { "$wireview" decode "${request[@]}" --each $path --where "trace_id = 0x$id" "$scratch/message"; }
jq_message() { "$wireview" decode "${request[@]}" "$scratch/message" | "$jq" -c --arg id "$id" ".${path//./[].}[] | $select"; }
ours_stream() { "$wireview" decode "${span[@]}" --where "trace_id = 0x$id" "$scratch/stream"; }
jq_stream() { "$wireview" decode "${span[@]}" "$scratch/stream" | "$jq" -c --arg id "$id" "$select"; }

# Runs the function $1 into a file of its name, and prints how many milliseconds that took.
elapsed() {
  local TIMEFORMAT=%3R seconds
  seconds=$({ time "$1" >"$scratch/$1"; } 2>&1) || { echo "failed: $1: $seconds" >&2; return 1; }
  awk '{ printf "%d", $1 * 1000 + 1 }' <<<"$seconds"
}

echo '| Input | Matches | --where | decode and jq | Ratio |'
echo '|---|--:|--:|--:|--:|'
for input in message stream; do
  for ((round = 0; round < rounds; round++)); do
    a=$(elapsed "ours_$input")
    b=$(elapsed "jq_$input")
    ours=$((round == 0 || a < ours ? a : ours)) theirs=$((round == 0 || b < theirs ? b : theirs))
  done
  # jq has its own way to spell numbers.
  "$jq" -c . "$scratch/ours_$input" | cmp - "$scratch/jq_$input"
  matches=$(grep -c . "$scratch/jq_$input")
  awk -v input="$input" -v matches="$matches" -v a="$ours" -v b="$theirs" \
    'BEGIN { printf "| one %s | %d | %d ms | %d ms | %.0fx |\n", input, matches, a, b, b / a }'
done
