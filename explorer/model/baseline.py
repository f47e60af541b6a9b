"""The names in a saved baseline.

Users keep these files. A change to the columns of JUDGEMENTS, CALLS or FUNCTIONS, or to the fields
of Unit, needs a new version here and a migration in the reader.
"""

FORMAT_VERSION = 1
HEADER_KEY = "inline-explorer"


def table_key(table: str) -> str:
    return f"{HEADER_KEY}.{table}"
