#!/usr/bin/env bash
# Compares the CPU time of `wireview compile` with that of protoc, on googleapis.
#
# Usage: compile.sh WIREVIEW PROTOC GOOGLEAPIS [FOLDER] [ROUNDS]
#
# GOOGLEAPIS is the unpacked npm package `google-proto-files`, and FOLDER a part of it. Both programs
# write one set with imports and comments, and the two must be equal. They take turns, and the best
# round of each counts.
set -euo pipefail
wireview=$(realpath "$1") protoc=$(realpath "$2") folder=${4:-google} rounds=${5:-3}
cd "$3"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The package also has test files of protobuf, which do not compile together.
mapfile -t files < <(find "$folder" -name '*.proto' -not -path 'google/protobuf/*' | sort)

# Prints the user and system time of a command, in milliseconds.
cpu_time() {
  local TIMEFORMAT='%3U %3S' times
  times=$({ time "$@" >/dev/null 2>&1; } 2>&1) || { echo "$1 failed" >&2; return 1; }
  awk '{ printf "%d", ($1 + $2) * 1000 + 0.5 }' <<<"$times"
}

for ((round = 0; round < rounds; round++)); do
  a=$(cpu_time "$wireview" compile -I . -o "$scratch/ours" "${files[@]}")
  b=$(cpu_time "$protoc" -I . --include_imports --include_source_info -o "$scratch/theirs" "${files[@]}")
  ours=$((round == 0 || a < ours ? a : ours)) theirs=$((round == 0 || b < theirs ? b : theirs))
done
cmp "$scratch/ours" "$scratch/theirs"

echo '| Files | Descriptor set | wireview | protoc | Ratio |'
echo '|--:|--:|--:|--:|--:|'
awk -v files="${#files[@]}" -v bytes="$(wc -c <"$scratch/ours")" -v a="$ours" -v b="$theirs" \
  'BEGIN { printf "| %d | %.1f MB | %d ms | %d ms | %.1fx |\n", files, bytes / 1e6, a, b, b / a }'
