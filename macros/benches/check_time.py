#!/usr/bin/env python3
"""Prints the processor seconds and the memory that `cargo check` takes for a schema's code.

    PROTOC=path/to/protoc macros/benches/check_time.py [--wireview CHECKOUT]... CASE...

A case is a descriptor set with its imports, or SHAPE:COUNT, such as `oneof-distinct:800`. Its code
comes from each library's generator with default settings, and is checked as a crate of its own.
Dependencies are built beforehand, nothing is incremental, and the least of `--runs` counts.
"""

import argparse
import os
import re
import subprocess
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCALARS = ["int32", "string", "uint64", "bytes", "double", "bool"]


def each(count: int, text: str) -> str:
    return " ".join(text.format(n=n, scalar=SCALARS[n % len(SCALARS)]) for n in range(1, count + 1))


def message(body: str) -> str:
    return "message Root { " + body + " }"


def oneof(count: int, member: str) -> str:
    return message("oneof kind { " + each(count, member) + " }")


PART = "message M{n} {{ int32 id = 1; }}"
SHAPES: dict[str, Callable[[int], str]] = {
    "oneof-scalars": lambda count: oneof(count, "{scalar} f{n} = {n};"),
    "oneof-same": lambda count: oneof(count, "M1 f{n} = {n};") + each(1, PART),
    "oneof-distinct": lambda count: oneof(count, "M{n} f{n} = {n};") + each(count, PART),
    "oneofs": lambda count: message(each(count, "oneof o{n} {{ {scalar} f{n} = {n}; }}")),
    "fields": lambda count: message(each(count, "{scalar} f{n} = {n};")),
    "messages": lambda count: each(count, PART),
    "enum": lambda count: "enum Kind { V0 = 0; " + each(count, "V{n} = {n};") + " }",
}

# Each is called with the descriptor set and the folder for `lib.rs`.
GENERATORS = {
    "wireview": """
        let mut builder = wireview_codegen::Builder::new();
        builder.descriptor_set(set).out_dir(out).file_name("lib.rs").compile().unwrap();""",
    "prost": """
        let mut config = prost_build::Config::new();
        config.out_dir(out).include_file("lib.rs");
        config.compile_fds(prost::Message::decode(&set[..]).unwrap()).unwrap();""",
}


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def package(folder: Path, dependencies: list[str]) -> None:
    head = f'[package]\nname = "{folder.name}"\nedition = "2024"\n[workspace]\n'
    write(folder / "Cargo.toml", head + "[dependencies]\n" + "\n".join(dependencies) + "\n")


def prepare(folder: Path, checkout: Path | None) -> None:
    """Writes the generator and the crate to check, for a checkout of wireview or else for prost."""
    if checkout:
        runtime = [f'wireview = {{ path = "{checkout}" }}']
        build = [f'wireview-codegen = {{ path = "{checkout}/codegen", default-features = false }}']
    else:
        runtime = ['prost = "0.14"', 'prost-types = "0.14"']
        build = ['prost = "0.14"', 'prost-build = { version = "0.14", default-features = false }']
    package(folder / f"check-{folder.name}", runtime)
    package(folder / f"generate-{folder.name}", build)
    main = """fn main() {
        let set = std::fs::read(std::env::args().nth(1).unwrap()).unwrap();
        let out = std::env::args().nth(2).unwrap();"""
    write(folder / f"generate-{folder.name}/src/main.rs", main + GENERATORS["wireview" if checkout else "prost"] + "}")


def descriptor_set(case: str, scratch: Path) -> Path:
    shape, _, count = case.partition(":")
    if shape not in SHAPES:
        return Path(case).resolve()
    write(scratch / "case.proto", 'syntax = "proto3"; package made; ' + SHAPES[shape](int(count)))
    subprocess.run([os.environ.get("PROTOC", "protoc"), "-ocase.binpb", "case.proto"], cwd=scratch, check=True)
    return scratch / "case.binpb"


def check(crate: Path) -> tuple[float, int]:
    """The processor seconds and the megabytes of one check."""
    (crate / "src/lib.rs").touch()
    cargo = subprocess.Popen(["cargo", "rustc", "--quiet", "--profile", "check", "--", "-Awarnings"], cwd=crate)
    _, status, usage = os.wait4(cargo.pid, 0)
    if status != 0:
        raise SystemExit(f"{crate} does not compile")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def generate(folder: Path, schema: Path, by_hand: bool) -> Path:
    """Builds the dependencies of the crate to check, and fills it with the schema's code."""
    crate = folder / f"check-{folder.name}"
    write(crate / "src/lib.rs", "")
    check(crate)
    command = ["cargo", "run", "--quiet", "--", str(schema), str(crate / "src")]
    subprocess.run(command, cwd=folder / f"generate-{folder.name}", check=True)
    if by_hand:
        code = (crate / "src/lib.rs").read_text()
        write(crate / "src/lib.rs", re.sub(r", has_view|, view = [\w:]+(?=\)])", "", code))
    return crate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="+", metavar="CASE", help="shapes: " + ", ".join(SHAPES))
    parser.add_argument("--wireview", action="append", type=Path, help="a checkout; this one by default")
    parser.add_argument("--no-prost", action="store_true")
    parser.add_argument("--by-hand", action="store_true", help="drop the hints that the generator gives the derives")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()

    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
    os.environ.update(CARGO_TARGET_DIR=str(target), CARGO_INCREMENTAL="0")
    scratch = target / "check-time"
    checkouts = [path.resolve() for path in options.wireview or [ROOT]] + ([] if options.no_prost else [None])
    folders = [scratch / (checkout.name if checkout else "prost") for checkout in checkouts]
    for folder, checkout in zip(folders, checkouts):
        prepare(folder, checkout)

    print("| Case |", " | ".join(folder.name for folder in folders), "|")
    print("|---|" + "--:|" * len(folders), flush=True)
    for case in options.cases:
        schema = descriptor_set(case, scratch)
        crates = [generate(folder, schema, options.by_hand) for folder in folders]
        # The libraries take turns, so that a busy spell slows them alike.
        rounds = [[check(crate) for crate in crates] for _ in range(options.runs)]
        cells = ["{:.2f} s, {} MB".format(*min(runs)) for runs in zip(*rounds)]
        print(f"| {Path(case).name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
