"""A page whose tables of fields follow real output.

Each section with such a table describes one kind of object. The output decides which rows there are and their types.
The page supplies what no output can tell: a field's meaning, that an object is a map or has the shape of another
section, that a string is one of a few, and a null or an absence that the runs do not reach.
"""

import itertools
import re
from dataclasses import dataclass, field

from blocks import table

TABLE = re.compile(r"^\| (?:Field|Column) \| Type \| Meaning \|\n\|---.*\n(?:\|.*\n)*", re.MULTILINE)
SHAPE_LINK = re.compile(r"\[([^\]]+)\]\(#[\w-]+\)")
SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string"}


@dataclass
class Field:
    type: str = ""
    meaning: str = ""
    is_optional: bool = False
    values: list = field(default_factory=list)


def fitted(written, values):
    """The type of these values, in the words of the page as far as they fit."""
    if written == "any":
        return written
    if None in values or written.endswith(" or null"):
        return fitted(written.removesuffix(" or null"), [value for value in values if value is not None]) + " or null"
    kinds = {type(value) for value in values}
    if kinds == {list}:
        return "list of " + fitted(written.removeprefix("list of "), [item for value in values for item in value])
    if kinds == {dict} and written.startswith("map of "):
        return "map of " + fitted(written.removeprefix("map of "), [item for each in values for item in each.values()])
    if kinds == {dict}:
        return written if SHAPE_LINK.fullmatch(written) else "object"
    if kinds == {str} and written.startswith("`"):
        return ", ".join(dict.fromkeys([*written.split(", "), *sorted(f"`{value}`" for value in values)]))
    if kinds == {int, float}:
        return "number"
    return " or ".join(sorted(SCALARS[kind] for kind in kinds)) or written


class Shape:
    def __init__(self, text):
        self.text = text
        self.is_seen = False
        self.bases = SHAPE_LINK.findall("".join(re.findall(r"^Has the fields of .*?[.:](?:\s|$)", text, re.MULTILINE)))
        self.fields = {}
        for row in "".join(TABLE.findall(text)).splitlines()[2:]:
            paths, written, meaning = (cell.strip() for cell in row.strip("|").split("|"))
            for path, mark in re.findall(r"`(.*?)`(\??)", paths):
                self.fields[path] = Field(written, meaning, bool(mark))

    def rows(self):
        seen = [(path, each) for path, each in self.fields.items() if each.values]
        runs = itertools.groupby(seen, lambda pair: (fitted(pair[1].type, pair[1].values), pair[1].meaning))
        return [[", ".join(f"`{path}`" + "?" * each.is_optional for path, each in run), *cells] for cells, run in runs]

    def rewritten(self):
        return TABLE.sub(lambda old: table([old[0].split()[1], "Type", "Meaning"], self.rows()) + "\n", self.text)


class ShapesPage:
    def __init__(self, text):
        self.opening, *parts = re.split(r"^(##+ .*\n)", text, flags=re.MULTILINE)
        self.sections = [(heading, Shape(body)) for heading, body in zip(parts[::2], parts[1::2], strict=True)]
        self.shapes = {heading.strip("#` \n"): shape for heading, shape in self.sections if TABLE.search(shape.text)}

    def observe(self, name, value):
        self.observe_object(value, self.lineage(name))

    def lineage(self, name):
        """Where the fields of that shape stand: each place is a shape, and the prefix of the paths in it."""
        assert name in self.shapes, f"write a section `{name}`, with the head of a table of fields"
        shape = self.shapes[name]
        shape.is_seen = True
        return [(shape, ""), *(place for base in shape.bases for place in self.lineage(base))]

    def observe_object(self, value, places):
        known = {}
        for shape, prefix in places:
            for path in shape.fields:
                if path.startswith(prefix) and "." not in path.removeprefix(prefix):
                    known.setdefault(path.removeprefix(prefix), (shape, path))
        home, prefix = places[0]
        for key in [key for key in value if key not in known]:
            home.fields[prefix + key] = Field()
            known[key] = home, prefix + key
        for key, (shape, path) in known.items():
            entry = shape.fields[path]
            entry.is_optional |= key not in value
            if key in value:
                entry.values.append(value[key])
                self.descend(value[key], entry.type.removesuffix(" or null"), shape, path)

    def descend(self, value, written, shape, path):
        if isinstance(value, list):
            for item in value:
                self.descend(item, written.removeprefix("list of "), shape, path + "[]")
        elif isinstance(value, dict) and written.startswith("map of "):
            for item in value.values():
                self.descend(item, written.removeprefix("map of "), shape, path + ".*")
        elif isinstance(value, dict):
            named = SHAPE_LINK.fullmatch(written)
            self.observe_object(value, [*(self.lineage(named[1]) if named else []), (shape, path + ".")])

    def field_names(self):
        return {path.rpartition(".")[2] for shape in self.shapes.values() for path in shape.fields}

    def gaps(self):
        """What a person has to mend."""
        gaps = [f"no run shows a `{name}`" for name, shape in self.shapes.items() if not shape.is_seen]
        for name, shape in self.shapes.items():
            gaps += [f"{name}: write the meaning of {row[0]}" for row in shape.rows() if not row[2]]
        return gaps

    def rewritten(self):
        return self.opening + "".join(heading + shape.rewritten() for heading, shape in self.sections)
