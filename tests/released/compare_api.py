"""Compares the API of a release with today's, given rustdoc's JSON of each.

It prints each change that could break a program, and fails if there is one.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Stands before a name of ours that no program can write.
HIDDEN = "?"
# Stands after a type that programs can build or match without `..`.
EXHAUSTIVE = " (exhaustive)"
UNSTABLE_TRAITS = "Freeze|UnsafeUnpin|StructuralPartialEq|TrivialClone"

# From each path of a public type or trait to the one by which its crate exports it.
Paths = dict[str, str]


@dataclass(frozen=True)
class Item:
    declaration: str
    parent: str


def without_angles(text: str) -> str:
    text = text.replace("->", "→")
    while (shorter := re.sub(r"<[^<>]*>", "", text)) != text:
        text = shorter
    return text


def outline(declaration: str) -> str:
    """`pub const fn a::B<T>::c(&self) -> T` becomes `pub const fn a::B::c`."""
    return re.split(r"\(| = |: | where ", without_angles(declaration))[0].strip()


def normalize(declaration: str, public: Paths) -> str:
    """Takes out what programs cannot see: private modules, and the names of parameters."""

    def shorten(match: re.Match[str]) -> str:
        if match[0] in public:
            return public[match[0]]
        return HIDDEN + match[2] if match[1].startswith("wireview") else match[2]

    text = re.sub(r"\b([a-z_]\w*(?:::[a-z_]\w*)*)::(_*[A-Z]\w*)", shorten, declaration)
    text = re.sub(r"(?:(?<=\()|(?<=, ))(?:mut )?[a-z_]\w*: ", "", text).removesuffix("(_)")
    if text.startswith("impl"):
        return re.sub(r"'\w+(, )?", "", text).replace("<>", "")
    # A lifetime in the type that a function belongs to may be written `'_`.
    return re.sub(r"<'\w+(, '\w+)*>(?=::\w+[(<])", "", text)


def rows(lister: Path, path: Path) -> list[list[str]]:
    return [
        row.split("\t") for row in subprocess.check_output([lister, path], text=True).splitlines()
    ]


def public_types(lister: Path, path: Path) -> Paths:
    paths = json.loads(path.read_text())["paths"]
    found: Paths = {}
    for number, _, declaration in rows(lister, path):
        match = re.search(r"pub (?:struct|enum|trait|type) ([\w:]+)", declaration)
        if match and number in paths and "::__" not in match[1]:
            found |= dict.fromkeys([match[1], "::".join(paths[number]["path"])], match[1])
    return found


def matters(item: Item) -> bool:
    """Whether programs can name the item, and it says more than its trait does."""
    unseen = re.compile(rf"^impl (\{HIDDEN}|!?({UNSTABLE_TRAITS}) )|(::|\{HIDDEN}| )__")
    if any(unseen.search(outline(text)) for text in (item.declaration, item.parent)):
        return False
    return not (item.declaration.startswith("pub fn") and " for " in outline(item.parent))


def remarks(index: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """What programs can rely on though no declaration shows it, each with its item's id."""
    for number, item in index.items():
        inner = item["inner"]
        if "enum" in inner:
            variants = [str(variant) for variant in inner["enum"]["variants"]]
            if all(index[variant]["inner"]["variant"]["kind"] == "plain" for variant in variants):
                # A program can cast such an enum to a number.
                yield from ((variant, f" (variant {at})") for at, variant in enumerate(variants))
        elif "struct" not in inner or has_private_fields(inner["struct"]["kind"]):
            continue
        if "non_exhaustive" not in item["attrs"]:
            yield number, EXHAUSTIVE


def has_private_fields(kind: Any) -> bool:
    if kind == "unit":
        return False
    return None in kind["tuple"] if "tuple" in kind else bool(kind["plain"]["has_stripped_fields"])


def read(lister: Path, path: Path, public: Paths) -> set[Item]:
    remark = dict(remarks(json.loads(path.read_text())["index"]))
    listed = [
        (number, parent, normalize(text, public) + remark.get(number, ""))
        for number, parent, text in rows(lister, path)
    ]
    declarations = {number: text for number, _, text in listed}
    items = (Item(text, declarations.get(parent, "")) for _, parent, text in listed)
    return set(filter(matters, items))


def library_breaks(released: set[Item], today: set[Item]) -> Iterator[str]:
    before, after = ({item.declaration for item in items} for items in (released, today))
    outlines = {outline(declaration) for declaration in after}
    for declaration in before - after:
        # Hidden names may change. The release's programs show that such a signature still fits.
        names_hidden = HIDDEN in declaration or "__" in declaration
        if not names_hidden or outline(declaration) not in outlines:
            yield f"gone or changed: {declaration}"
    known = {outline(declaration) for declaration in before}
    for item in today:
        is_member = not item.declaration.startswith("impl") and outline(item.parent) in known
        is_closed = item.parent.endswith(EXHAUSTIVE) or item.parent.startswith("pub trait")
        if is_member and is_closed and outline(item.declaration) not in known:
            yield f"added to an exhaustive type or a trait: {item.declaration}"


def generated_breaks(released: set[Item], today: set[Item]) -> Iterator[str]:
    """Generated items lie in a user's crate, where a new one can clash with one of theirs."""
    before, after = ({outline(item.declaration) for item in items} for items in (released, today))
    yield from (f"no longer generated: {name}" for name in before - after)
    yield from (f"newly generated: {name}" for name in after - before)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lister", type=Path, help="the program in list-api")
    parser.add_argument("released", type=Path, help="a folder of JSON files")
    parser.add_argument("today", type=Path, help="a folder with files of the same names")
    arguments = parser.parse_args()
    lister, folders = arguments.lister, (arguments.released, arguments.today)
    public = [
        public_types(lister, folder / "wireview+all.json")
        | public_types(lister, folder / "wireview-codegen+all.json")
        for folder in folders
    ]
    # What only today's programs can name counts as hidden on both sides.
    known = set(public[0].values())
    public[1] = {path: exported for path, exported in public[1].items() if exported in known}

    breaks: dict[str, str] = {}
    for path in sorted(arguments.released.glob("*.json")):
        released, today = (read(lister, f / path.name, p) for f, p in zip(folders, public))
        print(f"{path.stem}: {len(released)} items in the release, {len(today)} today")
        find = generated_breaks if path.stem == "generated" else library_breaks
        for problem in find(released, today) if released else ["no items were found"]:
            breaks.setdefault(problem, path.stem)
    sys.exit("\n".join(f"{name}: {problem}" for problem, name in sorted(breaks.items())) or None)


if __name__ == "__main__":
    main()
