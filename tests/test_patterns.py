import pkgutil
import re
from importlib import import_module

import explorer.ir
import explorer.readers

ONE_STEP = {"ATOMIC_GROUP", "LITERAL", "NOT_LITERAL", "IN", "ANY"}


def possessive_bodies(node):
    if isinstance(node, tuple) and node and node[0] is re._constants.POSSESSIVE_REPEAT:
        yield [str(kind) for kind, _ in node[1][2]]
    if isinstance(node, tuple | list | re._parser.SubPattern):
        for child in node:
            yield from possessive_bodies(child)


def test_a_possessive_group_is_atomic_too():
    """Before Python 3.11.5, as in Debian 12, any other keeps what a failed round had matched."""
    names = (
        found.name
        for package in (explorer.ir, explorer.readers)
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    )
    values = (value for name in names for value in vars(import_module(name)).values())
    bodies = [
        (pattern.pattern, body)
        for pattern in values
        if isinstance(pattern, re.Pattern)
        for body in possessive_bodies(re._parser.parse(pattern.pattern, pattern.flags))
    ]
    assert any(body == ["ATOMIC_GROUP"] for _, body in bodies)
    assert [text for text, body in bodies if len(body) > 1 or body[0] not in ONE_STEP] == []
