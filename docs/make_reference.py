"""Rewrites the option list of the reference from the parser: python docs/make_reference.py"""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import typer

from explorer.cli.running import app

REFERENCE = Path(__file__).with_name("reference.md")
_GENERATED = re.compile(r"(<!-- options: .* -->\n)(?s:.*?)(<!-- end of options -->)")


def _row(option: Any) -> str:
    choices = "" if option.is_flag else "|".join(getattr(type(option.default), "__members__", {}))
    value = option.metavar or choices.lower().replace("_", "-")
    names = ", ".join(
        f"`{f'{name} {value}'.strip()}`" for name in option.opts + option.secondary_opts
    )
    default = option.default
    shown = f"{default:g}" if isinstance(default, float) else default
    text = option.help + ("" if option.is_flag or default is None else f" Default: {shown}.")
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in (names, text)) + " |"


def option_tables() -> str:
    """One table for each set of commands that have options in common, the largest set first."""
    commands: Any = typer.main.get_command(app)
    takers = defaultdict(list)
    for name, command in commands.commands.items():
        for option in command.params:
            if option.opts[0].startswith("-"):
                takers[_row(option)].append(f"`{name}`")
    tables = defaultdict(list)
    for row, names in takers.items():
        tables[", ".join(names)].append(row)
    return "".join(
        f"\nFor {names}:\n\n| Option | Meaning |\n|---|---|\n" + "\n".join(rows) + "\n"
        for names, rows in sorted(tables.items(), key=lambda item: -item[0].count(","))
    )


def rewritten() -> str:
    text = REFERENCE.read_text(encoding="utf-8")
    return _GENERATED.sub(lambda match: f"{match[1]}{option_tables()}\n{match[2]}", text)


if __name__ == "__main__":
    REFERENCE.write_text(rewritten(), encoding="utf-8")
