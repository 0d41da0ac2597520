"""Rewrites the manifests in a copy of a release, so that its programs use another library.

A *product* is a package that was published. Everything else in the copy is a program that uses
one: an example, a doctest, a test or a build script. No line of those programs is changed.
"""

import argparse
import re
import shutil
import tomllib
from pathlib import Path
from typing import Any

import tomli_w

Manifest = dict[str, Any]

PRODUCTS = {
    "wireview": ".",
    "wireview-cli": "cli",
    "wireview-codegen": "codegen",
    "wireview-macros": "macros",
}
# Built alone, since any other member of a workspace would turn on `std`.
WITHOUT_STD = "tests/no-std"
# The first two take long to build. The others are about the repository, and not about a product.
LEFT_OUT = ["benches", "fuzz", "tests/released", "tests/suite.rs", "tests/workspace.rs"]
DOC_LINE = re.compile(r'\s*(?://[/!](?!/)(.*)|#!?\[doc = include_str!\("(.*)"\)\])$')


def read_manifests(tree: Path) -> dict[Path, Manifest]:
    paths = sorted(tree.rglob("Cargo.toml"))
    return {path.parent: tomllib.loads(path.read_text()) for path in paths}


def point(manifest: Manifest, library: Path, generator: Path) -> None:
    """Makes each dependency on a product lead into one of these two trees."""
    for section in ["dependencies", "dev-dependencies", "build-dependencies"]:
        for key, dependency in manifest.get(section, {}).items():
            name = dependency.get("package", key) if isinstance(dependency, dict) else key
            if name in PRODUCTS:
                tree = generator if name == "wireview-codegen" else library
                dependency["path"] = str(tree / PRODUCTS[name])
                dependency.pop("version", None)
                dependency.pop("workspace", None)


def docs_only(source: Path) -> str:
    """A crate that has the doc comments of all files in `source`, and none of their code."""
    crate = ["//! The doctests of the release."]
    for path in sorted(source.rglob("*.rs")):
        name = re.sub(r"\W", "_", str(path.relative_to(source)))
        comment = []
        for number, line in enumerate([*path.read_text().splitlines(), ""], 1):
            match = DOC_LINE.match(line)
            if match and match[2]:
                comment.append(f'#[doc = include_str!("{path.parent / match[2]}")]')
            elif match:
                comment.append(f"///{match[1]}")
            elif comment:
                crate += [*comment, f"#[cfg(doctest)] mod {name}_{number} {{}}"]
                comment = []
    return "\n".join(crate)


def hollow_out(folder: Path, manifest: Manifest, today: Path) -> None:
    """Leaves a product its examples, doctests and tests, and has them use today's product."""
    name = manifest["package"]["name"]
    manifest["package"] |= {"name": f"users-of-{name}", "autobins": False}
    (folder / "doctests.rs").write_text(docs_only(folder / "src"))
    manifest["lib"] = {"path": "doctests.rs", "test": False}
    manifest.pop("bin", None)
    manifest.pop("bench", None)
    manifest["test"] = [test for test in manifest.get("test", []) if test["name"] != "suite"]
    if name == "wireview-cli":
        return
    manifest["dependencies"][name] = {"path": str(today / PRODUCTS[name])}
    for feature, enables in manifest.get("features", {}).items():
        if not feature.startswith("_"):
            enables.append(f"{name}/{feature}")


def join_workspaces(tree: Path, manifests: dict[Path, Manifest]) -> None:
    """Makes one workspace of the packages, so that they share one build of each dependency."""
    members = []
    for folder, manifest in list(manifests.items()):
        if folder == tree or folder.is_relative_to(tree / WITHOUT_STD):
            continue
        if "package" in manifest:
            manifest["package"].pop("workspace", None)
            members.append(str(folder.relative_to(tree)))
        else:
            (folder / "Cargo.toml").unlink()
            del manifests[folder]
    manifests[tree]["workspace"] |= {"members": members, "exclude": [WITHOUT_STD]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, help="the copy, which is changed in place")
    parser.add_argument("--label", required=True, help="tells this copy's builds from all others")
    parser.add_argument("--library", type=Path, help="the tree that has the products to use")
    parser.add_argument("--generator", type=Path, help="the same, for build scripts")
    arguments = parser.parse_args()
    tree: Path = arguments.tree
    library: Path = arguments.library or tree
    generator: Path = arguments.generator or library

    for path in (tree / name for name in LEFT_OUT if arguments.library):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    manifests = read_manifests(tree)
    for folder, manifest in manifests.items():
        if "package" not in manifest:
            continue
        # Cargo knows a package by its name, its version and its path within the workspace. Were all
        # three the same in two trees, it could take the build of one for the other.
        manifest["package"]["version"] = f"0.0.0-{arguments.label}"
        has_build_script = (folder / "build.rs").exists()
        point(manifest, library, generator if has_build_script else library)
        if arguments.library:
            manifest["lints"] = {"rust": {"warnings": "deny"}}
            if manifest["package"]["name"] in PRODUCTS:
                hollow_out(folder, manifest, arguments.library)
    if arguments.library:
        join_workspaces(tree, manifests)
    for folder, manifest in manifests.items():
        (folder / "Cargo.toml").write_text(tomli_w.dumps(manifest))


if __name__ == "__main__":
    main()
