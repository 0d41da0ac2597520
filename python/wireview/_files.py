"""From the paths that a user gives to files."""

import errno
import glob
import os
from collections.abc import Iterable
from pathlib import Path

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def expand(paths: Paths) -> list[Path]:
    """The files, as absolute paths. Those of one folder or pattern come in name order."""
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    return [file for path in paths for file in _find(Path(path).expanduser())]


def _find(path: Path) -> list[Path]:
    # A name that exists is no pattern, whatever its letters.
    found = [path] if path.exists() else sorted(map(Path, glob.glob(str(path), recursive=True)))
    files = dict.fromkeys(file.absolute() for one in found for file in _within(one))
    if not files:
        raise FileNotFoundError(errno.ENOENT, "No file is there", str(path))
    return list(files)


def _within(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    # Hadoop and its kin give such names to what is no data, as in `_SUCCESS`.
    inner = sorted(one for one in path.iterdir() if not one.name.startswith((".", "_")))
    return [file for one in inner for file in _within(one)]
