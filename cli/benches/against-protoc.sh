#!/usr/bin/env bash
# Compares the CPU time of `wireview decode` and `encode` with that of `protoc --decode` and `--encode`.
#
# Usage: against-protoc.sh WIREVIEW PROTOC CORPUS [BYTES] [ROUNDS]
#
# Copies of a message, end to end, are one message with longer lists. Each payload below is repeated
# to BYTES. The programs take turns, and the best round of each counts. In text format both must give
# the same output.
set -euo pipefail
wireview=$(realpath "$1") protoc=$(realpath "$2") bytes=${4:-50000000} rounds=${5:-5}
cd "$3"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
declare -A best

# Runs a command on the file $2, and keeps its least user and system time, in milliseconds, as $1.
measure() {
  local TIMEFORMAT='%3U %3S' times milliseconds
  times=$({ time "${@:3}" <"$2" >/dev/null 2>&1; } 2>&1) || { echo "failed: ${*:3}" >&2; return 1; }
  milliseconds=$(awk '{ printf "%d", ($1 + $2) * 1000 + 1 }' <<<"$times")
  best[$1]=$((round == 0 || milliseconds < ${best[$1]:-0} ? milliseconds : ${best[$1]:-0}))
}

# Prints the cell for our time $1, beside protoc's time $2.
cell() {
  awk -v a="${best[$1]}" -v b="${best[$2]}" 'BEGIN { printf "%d ms, %.1fx", a, b / a }'
}

echo '| Payload | protoc --decode | decode | decode --text | protoc --encode | encode --text |'
echo '|---|--:|--:|--:|--:|--:|'
for payload in otlp/traces otlp/logs mvt/mapbox prometheus_remote_write/ descriptor/ google_message2/ pprof/ onnx/byte; do
  IFS=$'\t' read -r file include proto message size _ < <(grep "^$payload" MANIFEST.tsv)
  ours=(-I "$include" --proto "$proto" --message "$message") theirs=("$protoc" -I "$include" "$proto")
  binary=$scratch/binary text=$scratch/text
  for ((copied = 0; copied < bytes; copied += size)); do cat "$file"; done >"$binary"
  "${theirs[@]}" --decode "$message" <"$binary" >"$text" 2>/dev/null
  "$wireview" decode --text "${ours[@]}" "$binary" | cmp - "$text"
  "${theirs[@]}" --encode "$message" <"$text" >"$scratch/encoded" 2>/dev/null
  "$wireview" encode --text "${ours[@]}" "$text" | cmp - "$scratch/encoded"
  for ((round = 0; round < rounds; round++)); do
    measure json "$binary" "$wireview" decode "${ours[@]}"
    measure decode "$binary" "$wireview" decode --text "${ours[@]}"
    measure protoc_decode "$binary" "${theirs[@]}" --decode "$message"
    measure encode "$text" "$wireview" encode --text "${ours[@]}"
    measure protoc_encode "$text" "${theirs[@]}" --encode "$message"
  done
  echo "| $file | ${best[protoc_decode]} ms | $(cell json protoc_decode) | $(cell decode protoc_decode)" \
    "| ${best[protoc_encode]} ms | $(cell encode protoc_encode) |"
done
