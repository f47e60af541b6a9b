"""The names in a saved baseline.

Users keep these files. A new column of JUDGEMENTS, CALLS or FUNCTIONS must do with nulls, and a new
field of Unit with its default. Any other change needs a new version, and a migration.
"""

FORMAT_VERSION = 1
HEADER_KEY = "inline-explorer"


def table_key(table: str) -> str:
    return f"{HEADER_KEY}.{table}"
