#!/usr/bin/env bash
# Compares the CPU time of `wireview decode` with that of `protoc --decode`.
#
# Usage: against-protoc.sh WIREVIEW PROTOC CORPUS [BYTES] [ROUNDS]
#
# Copies of a message, end to end, are one message with longer lists. Each payload below is repeated
# to BYTES. The two programs take turns, and the best round of each counts.
set -euo pipefail
wireview=$(realpath "$1") protoc=$(realpath "$2") bytes=${4:-50000000} rounds=${5:-5}
cd "$3"
big=$(mktemp)
trap 'rm -f "$big"' EXIT

# Prints the user and system time of a command, in milliseconds.
cpu_time() {
  local TIMEFORMAT='%3U %3S' times
  times=$({ time "$@" <"$big" >/dev/null 2>&1; } 2>&1) || { echo "failed: $*" >&2; return 1; }
  awk '{ printf "%d", ($1 + $2) * 1000 + 0.5 }' <<<"$times"
}

echo '| Payload | wireview | protoc | Ratio |'
echo '|---|--:|--:|--:|'
for payload in otlp/traces otlp/logs mvt/mapbox prometheus_remote_write/ descriptor/ google_message2/ pprof/ onnx/byte; do
  IFS=$'\t' read -r file include proto message size _ < <(grep "^$payload" MANIFEST.tsv)
  for ((copied = 0; copied < bytes; copied += size)); do cat "$file"; done >"$big"
  for ((round = 0; round < rounds; round++)); do
    a=$(cpu_time "$wireview" decode -I "$include" --proto "$proto" --message "$message")
    b=$(cpu_time "$protoc" -I "$include" "$proto" --decode "$message")
    ours=$((round == 0 || a < ours ? a : ours)) theirs=$((round == 0 || b < theirs ? b : theirs))
  done
  awk -v file="$file" -v a="$ours" -v b="$theirs" \
    'BEGIN { printf "| %s | %d ms | %d ms | %.1fx |\n", file, a, b, b / a }'
done
