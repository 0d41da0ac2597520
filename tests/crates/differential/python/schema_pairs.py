"""Random pairs of schemas: one, and the same with a few declarations changed."""

from dataclasses import dataclass, replace
from random import Random

from schemas import INTEGERS, KEYS

ENUMS = {
    "Open": "OPEN_0 = 0; OPEN_1 = 1;",
    "Bit": "option features.enum_type = CLOSED; BIT_0 = 0; BIT_1 = 1;",
    "Few": "option features.enum_type = CLOSED; FEW_0 = 0; FEW_1 = 1; FEW_N = -5;",
    "Odd": "option features.enum_type = CLOSED; ODD_1 = 1; ODD_0 = 0; ODD_9 = 9;",
}
SCALARS = [*INTEGERS, "bool", "float", "double", "string", "bytes", *ENUMS]
DEFAULTS = {"bool": "true", "string": '"x"', "bytes": '"x"'}
LABELS = ["optional", "implicit", "required", "repeated", "map", "oneof a", "oneof b"]


@dataclass(frozen=True)
class Field:
    # A scalar, an enum, "message" or "group".
    kind: str
    label: str
    key: str
    has_default: bool

    def text(self, number: int) -> str:
        """Its declaration. A label that its kind cannot have becomes `optional`."""
        is_message = self.kind in ("message", "group")
        is_closed = self.kind in ENUMS and self.kind != "Open"
        kind, options = "N" if is_message else self.kind, []
        if self.label == "map" and self.kind not in ("group", "Odd"):
            return f"map<{self.key}, {kind}> f{number} = {number};"
        if self.kind == "group":
            options.append("features.message_encoding = DELIMITED")
        if self.label == "repeated":
            kind = f"repeated {kind}"
        elif self.label == "required":
            options.append("features.field_presence = LEGACY_REQUIRED")
        elif self.label == "implicit" and not (is_message or is_closed):
            options.append("features.field_presence = IMPLICIT")
        elif self.has_default and not is_message and self.kind not in ENUMS:
            options.append(f"default = {DEFAULTS.get(self.kind, '1')}")
        end = f" [{', '.join(options)}]" if options else ""
        return f"{kind} f{number} = {number}{end};"


Message = dict[int, Field]


def random_field(rng: Random, may_nest: bool) -> Field:
    nests = may_nest and rng.random() < 0.35
    kind = rng.choice(["message", "message", "group"] if nests else SCALARS)
    return Field(kind, rng.choice(LABELS), rng.choice(KEYS), rng.random() < 0.3)


def changed(rng: Random, message: Message, may_nest: bool) -> Message:
    result = {}
    for number, old in message.items():
        new, roll = random_field(rng, may_nest), rng.random()
        if roll < 0.15:
            result[number] = replace(old, kind=new.kind)
        elif roll < 0.4:
            result[number] = replace(old, label=new.label, has_default=new.has_default)
        elif roll < 0.45:
            result[number] = replace(old, key=new.key)
        elif roll < 0.92:
            result[number] = old
    if may_nest and rng.random() < 0.2:
        result[9] = random_field(rng, may_nest)
    return result


def source(package: str, outer: Message, inner: Message) -> str:
    lines = ['edition = "2023";', f"package {package};"]
    lines += [f"enum {name} {{ {body} }}" for name, body in ENUMS.items()]
    for name, message in [("M", outer), ("N", inner)]:
        places: dict[str, list[str]] = {}
        for number, field in message.items():
            place = field.label if field.label.startswith("oneof") else ""
            places.setdefault(place, []).append(field.text(number))
        lines.append(f"message {name} {{")
        for place, fields in places.items():
            lines += [f"{place} {{", *fields, "}"] if place else fields
        lines.append("}")
    return "\n".join(lines)


def pair(seed: int, nth: int) -> dict[str, str]:
    """The sources of the packages `w{nth}` and `r{nth}`, by the names of their files."""
    rng = Random(f"pairs {seed} {nth}")
    outer = {n: random_field(rng, True) for n in range(1, rng.randint(2, 4))}
    inner = {n: random_field(rng, False) for n in (1, 2)}
    if rng.random() < 0.3:
        # Types are compared with each other most often where nothing else differs.
        outer = {1: Field(rng.choice(SCALARS), "optional", "", False)}
        other = {1: Field(rng.choice(SCALARS), "optional", "", False)}, inner
    else:
        other = changed(rng, outer, True), changed(rng, inner, False)
    return {
        f"w{nth}.proto": source(f"w{nth}", outer, inner),
        f"r{nth}.proto": source(f"r{nth}", *other),
    }
