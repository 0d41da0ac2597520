# shellcheck shell=bash
# shellcheck disable=SC2154 # The step sets $root, $support, $built, $python, $commit and $work.
# The parts of the step 90-released. In $work, the folders `released` and `today` collect the programs
# and the results to compare, `as-released` is the release's tree, and `users` is a copy of that tree
# whose programs use today's crates.

# Takes the name of the copy, and options of prepare.py.
unpack() {
  rm -rf "${work:?}/$1"
  mkdir "$work/$1"
  git archive "$commit" | tar -x -C "$work/$1"
  "$python" "$support/prepare.py" "$work/$1" --label "$1.c$commit" "${@:2}"
  cp "$support/lifetimes.rs" "$work/$1/examples"
}

# Takes the tree whose generator the build scripts run.
unpack_users() {
  unpack users --library "$root" --generator "$1"
  # With today's versions of other crates, the builds of earlier steps serve.
  cp "$root/Cargo.lock" "$work/users"
}

# Runs cargo on all programs of the release. The corpus would multiply the code that they generate.
cargo_for_users() {
  env --chdir "$work/users" -u WIREVIEW_CORPUS CARGO_BIN_EXE_wireview="$work/path/wireview" \
    CARGO_BIN_EXE_protoc-gen-wireview="$work/path/protoc-gen-wireview" \
    cargo "$1" --quiet --workspace --all-features "${@:2}"
}

# Prints the entries of one kind in the release's list of changes.
changed() {
  [ ! -e "$support/changed/$commit" ] || sed -n "s/^$1 //p" "$support/changed/$commit"
}

# Both trees put their programs in the same place, so each is copied away at once.
set_up() {
  unpack as-released
  env --chdir "$work/as-released" cargo build --quiet --workspace --all-features --bins --examples
  cp "$built"/{wireview,protoc-gen-wireview,examples/{tile,redact}} "$work/released"
  cargo build --quiet --package wireview-cli
  cp "$built"/{wireview,protoc-gen-wireview} "$work/today"
  unpack_users "$root"
  mkdir "$work/path"
  ln -s "$work"/today/* "$work/path"
  mapfile -t skipped < <(changed test)
  skipped=("${skipped[@]/#/--skip=}")
}

# Takes a tree, the JSON file to write, the name of the crate, and arguments for `cargo rustdoc`.
document() {
  RUSTDOC=$support/rustdoc-json env --chdir "$1" cargo rustdoc --quiet "${@:4}"
  mv "$CARGO_TARGET_DIR/doc/${3//-/_}.json" "$2"
}

check_api() {
  local -A trees=([released]=$work/as-released [today]=$root) folders=([wireview]=. [wireview-codegen]=codegen)
  local side crate features feature
  for crate in "${!folders[@]}"; do
    features=$(git show "$commit:./${folders[$crate]}/Cargo.toml" | sed -n '/^\[features\]/,/^$/s/^\([a-z][^ ]*\) = .*/\1/p')
    for side in "${!trees[@]}"; do
      document "${trees[$side]}" "$work/$side/$crate+all.json" "$crate" -p "$crate" --lib --all-features
      for feature in "" $features; do
        document "${trees[$side]}" "$work/$side/$crate+$feature.json" "$crate" \
          -p "$crate" --lib --no-default-features --features "$feature"
      done
    done
  done

  # What each side's generator and derives make of the same schemas.
  trees[today]=$work/users
  for side in "${!trees[@]}"; do
    for style in owned views_only; do
      echo "pub mod $style {"
      "$work/$side/wireview" generate "$work"/as-released/tests/{cases/wire/cases{2,3},crates/grpc/protos/notes}.proto \
        "$([ $style = owned ] && echo --tonic-servers || echo --views-only)"
      echo "}"
    done >"${trees[$side]}/examples/generated.rs"
    echo "fn main() {}" >>"${trees[$side]}/examples/generated.rs"
    document "${trees[$side]}" "$work/$side/generated.json" generated --example generated --all-features \
      -- --document-hidden-items --cap-lints allow
    rm "${trees[$side]}/examples/generated.rs"
  done
  "$python" "$support/compare_api.py" "$built/list-api" "$work/released" "$work/today"
}

check_programs() {
  local -A generators=([released]=$work/as-released [today]=$root)
  local side folder
  for side in released today; do
    unpack_users "${generators[$side]}"
    cargo_for_users test --no-fail-fast -- "${skipped[@]}"
    # The folders that the build scripts of this tree wrote to.
    cargo_for_users test --no-run --message-format json |
      sed -n '/^{"reason":"build-script-executed","package_id":"[^"]*-users\./s/.*"out_dir":"\([^"]*\)".*/\1/p' |
      sort | while read -r folder; do
      find "$folder" -maxdepth 1 -name '*.rs' -print0 | sort -z | xargs -0 -r "$support/essence"
    done >"$work/$side/generated-code"
  done
  grep -q 'pub struct' "$work/released/generated-code"
  diff -U 3 "$work"/{released,today}/generated-code
}

check_examples() {
  local side tile
  cargo_for_users test --no-run
  cp "$built"/examples/{tile,redact} "$work/today"
  for side in released today; do
    for tile in "" "$WIREVIEW_CORPUS"/mvt/*.binpb; do
      "$work/$side/tile" ${tile:+"$tile"} | grep -v ' MB/s$'
    done >"$work/$side/printed"
    "$work/$side/redact" "$WIREVIEW_CORPUS/otlp/traces.binpb" >>"$work/$side/printed"
  done
  cmp "$work"/{released,today}/printed
}

check_commands() {
  local tests same
  tests=$(cargo_for_users test --no-run --message-format json |
    sed -n '/"kind":\["test"\],"crate_types":\["bin"\],"name":"command"/s/.*"executable":"\([^"]*\)".*/\1/p')
  "$tests" --quiet --ignored "${skipped[@]}"

  # The stand-in reads all its input first, so it cannot serve the tests that wait for an answer,
  # close a pipe or use a terminal. The tests' own verdicts were checked above, and in `programs`.
  ln -sf "$support/both-commands" "$work/path/wireview"
  RELEASED=$work/released TODAY=$work/today VERDICTS=$work/verdicts \
    "$tests" --quiet --include-ignored --skip={live_stream,closed_pipe,system::} >"$work/log" || true
  same=$(grep -ac '^same: ' "$work/verdicts")
  echo "$same command lines give the same result"
  if grep -a '^differs: ' "$work/verdicts" | grep -avxFf <(changed command | sed 's/^/differs: /'); then
    echo "$work/verdicts shows how."
    return 1
  fi
}

check_without_std() {
  local package
  for package in firmware alloc-only; do
    env --chdir "$work/users/tests/no-std" cargo build --quiet --package $package
    env --chdir "$work/users/tests/no-std" cargo test --quiet --package $package
  done
}
