"""Compile databases and tables of sizes, as tools and people write them."""

import json

import pytest

from explorer import InputError
from explorer.readers.compile_commands import read_commands
from explorer.readers.input_kinds import is_compile_database
from explorer.readers.profiles.context_sizes import read_size_table

ENTRY = {"directory": "/b", "file": "a.c", "command": "cc -O1 ./a.c"}


def test_a_database_may_have_a_bom_and_the_last_comma_of_joined_pieces(write, tmp_path):
    path = write("joined.json", f"\ufeff[\n{json.dumps(ENTRY)},\n]\n")
    assert is_compile_database(path, path.name)
    (command,) = read_commands(path, path.name, tmp_path)
    assert (str(command.file), command.words) == ("/b/a.c", ("cc", "-O1", "./a.c"))


@pytest.mark.parametrize("key", ENTRY)
@pytest.mark.parametrize("value", ["a\0.c", "\ud800.c", None, ["a.c"]], ids=ascii)
def test_an_entry_with_what_no_path_or_command_can_be_is_named(cli, write, key, value):
    result = cli("summary", write("compile_commands.json", json.dumps([ENTRY | {key: value}])))
    assert (result.status, "entry 1 lacks" in result.err) == (2, True)


@pytest.mark.parametrize(
    "row", ['31\t"main:10 @ f"', '"31"\t"main:10 @ f"', "31.0\tmain:10 @ f", " 31\tmain:10 @ f\t"]
)
def test_a_size_may_be_written_as_spreadsheets_and_data_frames_do(write, row):
    path = write("sizes.tsv", f"#BYTES\tCONTEXT\r\n#7\tg\r\n{row}\r\n".encode())
    assert read_size_table(path, "sizes.tsv") == {(("f", (0, 0)), ("main", (10, 0))): 31}


@pytest.mark.parametrize("row", ["#N/A\tf", "#DIV/0!\tf", "31\tf\tnote", "3\tf\r4\tg", "1.000\tf"])
def test_a_row_that_could_be_misread_is_refused(write, row):
    with pytest.raises(InputError, match=r"sizes\.tsv:2: this is no row"):
        read_size_table(write("sizes.tsv", f"1\tg\n{row}\n".encode()), "sizes.tsv")
