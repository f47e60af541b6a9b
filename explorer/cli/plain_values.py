"""Takes the values of a plain command line as they are.

Typer validates every value with pydantic, whose import takes a seventh of a short run. Words, paths
and choices need none of that. A number, a mistake or `--help` goes Typer's own way.
"""

import inspect
from enum import Enum
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

from typer.core import TyperCommand


class PlainCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given, rest, _ = self.make_parser(ctx).parse_args(list(args))
        declared = inspect.signature(self.callback or print).parameters
        try:
            values = {
                name: _converted(value, declared[name].annotation)
                for name, value in given.items()
                if value not in (None, ())
            }
        except (KeyError, ValueError):
            return super().parse_args(ctx, args)
        if rest or any(own.required and own.name not in values for own in self.params):
            return super().parse_args(ctx, args)
        ctx.params = values
        return []


def _converted(value: Any, annotation: Any) -> object:
    """Raises ValueError for a value that is not plain."""
    if get_origin(annotation) is list:
        return [_converted(item, get_args(annotation)[0]) for item in value]
    if get_origin(annotation) is Annotated or type(None) in get_args(annotation):
        return _converted(value, get_args(annotation)[0])
    if annotation in (str, bool, Path) or (
        inspect.isclass(annotation) and issubclass(annotation, Enum)
    ):
        return annotation(value)
    raise ValueError(annotation)
