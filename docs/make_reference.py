"""Rewrites the option list of the reference from the parser: python docs/make_reference.py"""

import re
from collections import defaultdict
from pathlib import Path

import click

from explorer.cli.program import program

REFERENCE = Path(__file__).with_name("reference.md")
_GENERATED = re.compile(r"(<!-- options: .* -->\n)(?s:.*?)(<!-- end of options -->)")


def _row(option: click.Option) -> str:
    value = option.metavar or "|".join(getattr(option.type, "choices", ()))
    names = ", ".join(
        f"`{f'{name} {value}'.strip()}`" for name in option.opts + option.secondary_opts
    )
    default = None if option.is_flag else option.to_info_dict()["default"]
    text = f"{option.help}" + ("" if default is None else f" Default: {default}.")
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in (names, text)) + " |"


def option_tables() -> str:
    """One table for each set of commands that have options in common, the largest set first."""
    context = click.Context(program)
    takers = defaultdict(list)
    for name in program.list_commands(context):
        for option in program.get_command(context, name).params:
            if isinstance(option, click.Option):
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
