"""Writes the ProtoJSON of every corpus payload, as Google's Python package reads it.

Usage: expected_json.py PROTOC CORPUS OUTPUT_FOLDER

The JSON of `mvt/data.binpb` goes to `OUTPUT_FOLDER/mvt/data.binpb.json`, as a list with one
value for each message of the file.
"""

import csv
import json
import subprocess
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from google.protobuf import (
    descriptor_pb2,
    descriptor_pool,
    json_format,
    message_factory,
    proto,
)


def values(protoc: str, corpus: Path, row: dict[str, str]) -> Iterator[object]:
    """The messages of the payload that one row of the manifest describes."""
    include, schema = corpus / row["include_dir"], corpus / row["proto"]
    command = [
        protoc,
        "--include_imports",
        "-o/dev/stdout",
        f"-I{include}",
        str(schema),
    ]
    encoded = subprocess.run(command, check=True, capture_output=True).stdout
    pool = descriptor_pool.DescriptorPool()
    for file in descriptor_pb2.FileDescriptorSet.FromString(encoded).file:
        pool.Add(file)
    message_class = message_factory.GetMessageClass(
        pool.FindMessageTypeByName(row["message"])
    )
    payload = (corpus / row["file"]).read_bytes()
    if not row["file"].endswith(".delimited"):
        yield json_format.MessageToDict(message_class.FromString(payload))
        return
    stream = BytesIO(payload)
    while (message := proto.parse_length_prefixed(message_class, stream)) is not None:
        yield json_format.MessageToDict(message)


def main() -> None:
    protoc, corpus, output = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    with (corpus / "MANIFEST.tsv").open(newline="") as manifest:
        for row in csv.DictReader(manifest, delimiter="\t"):
            path = output / f"{row['file']}.json"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(list(values(protoc, corpus, row))))


if __name__ == "__main__":
    main()
