"""Every reader, on files that are cut at any byte or have seeded damage."""

import random

import pytest

from explorer import InputError
from tests.fuzz.readers import DATABASE, targets


@pytest.fixture(scope="module")
def readers(tmp_path_factory):
    return targets(tmp_path_factory.mktemp("damage"))


def outcomes(read, files):
    """What the reader gives for each file, and None for each that it rejects with InputError."""
    for data in files:
        try:
            yield read(data)
        except InputError as error:
            assert (error.place.startswith("input"), bool(error.next_step)) == (True, True)
            yield None


def cuts(readers, name):
    """What the reader gives for the smallest seed file, and for that file's prefixes."""
    read, files = readers[name]
    data = min(files, key=len)
    return read(data), list(outcomes(read, (data[:end] for end in range(len(data)))))


def damaged(data, dice):
    at, other = dice.randrange(len(data)), dice.randrange(len(data))
    noise = dice.choice((dice.randbytes(dice.randint(1, 4)), data[other : other + 20], b"9" * 30))
    return data[:at] + noise + data[at + dice.choice((0, len(noise), 40)) :]


@pytest.mark.parametrize(
    "name",
    [
        *("text", "bitstream", "text-profile", "extbinary", "bitcode", "written-ir", "printed-ir"),
        *("mlir", "database", "baseline", "sizes", "encodings", "identify"),
    ],
)
def test_damage_gives_a_result_or_a_clear_error(readers, name):
    (read, files), dice = readers[name], random.Random(name)
    wholes = [dice.choice(files) for _ in range(150)]
    found = list(outcomes(read, (damaged(data, dice) for data in wholes)))
    assert any(own is None or own != read(data) for own, data in zip(found, wholes, strict=True))


@pytest.mark.parametrize("name", ["extbinary", "bitcode", "database"])
def test_a_cut_file_is_refused_unless_all_that_is_read_of_it_is_there(readers, name):
    whole, found = cuts(readers, name)
    # The first four bytes tell what a file is.
    assert [own for own in found[4:] if own not in (None, whole)] == []
    assert found.count(None) > len(found) / 2


def test_a_baseline_that_is_cut_or_has_any_byte_changed_is_refused(readers, capfd):
    read, (data,) = readers["baseline"]
    label = data.rindex(b"crc32 of this file: ")
    places = [at for at in range(0, len(data), 7) if not label <= at < label + 20]
    files = [
        data[:at] + end for at in places for end in (b"", bytes([data[at] ^ 1]) + data[at + 1 :])
    ]
    assert set(outcomes(read, files)) == {None}
    assert capfd.readouterr().err == ""


def test_a_cut_compressed_file_is_refused(readers):
    read, files = readers["encodings"]
    for data in files[:-1]:
        assert read(data) == DATABASE
        assert set(outcomes(read, (data[:end] for end in range(6, len(data))))) == {None}


def test_a_text_profile_cut_at_any_byte_gives_at_most_one_line_that_it_did_not_have(readers):
    read, (data, *_) = readers["text-profile"]
    found = [own for own in outcomes(read, (data[:end] for end in range(1200))) if own]
    known = {*data.splitlines(), *(b" " * depth + b"!CFGChecksum: 0" for depth in range(9))}
    assert max(len(set(own.splitlines()) - known) for own in found) == 1


def test_a_table_of_sizes_cut_at_any_byte_gives_its_whole_rows(readers):
    whole, found = cuts(readers, "sizes")
    for own in filter(None, found):
        assert list(own)[:-1] == list(whole)[: len(own) - 1] or list(own) == list(whole)[: len(own)]
    assert found[-1] == whole


def test_ir_cut_at_any_byte_gives_only_its_own_calls_and_positions(readers):
    (whole, _), found = cuts(readers, "printed-ir")
    calls = [(call.caller, call.callee) for call in whole.calls]
    starts = {tuple((call.caller, call.callee) for call in module.calls) for module, _ in found}
    assert starts == {tuple(calls[:count]) for count in range(len(calls) + 1)}
    (*_, positions), found = cuts(readers, "written-ir")
    for *_, own in found:
        assert all(own[name] in (positions[name], positions[name][:1]) for name in own)


def test_mlir_cut_at_any_byte_gives_no_op_until_the_outermost_is_whole(readers):
    (whole, _), found = cuts(readers, "mlir")
    names = [op.name for op in whole.inside()]
    assert names == ["func.func", "scf.if", "func.call"]
    assert {tuple(op.name for op in own[0].inside()) for own in found if own} == {tuple(names)}


def test_a_cut_file_is_never_taken_for_another_kind(readers):
    read, files = readers["identify"]
    for data in files:
        (whole,) = outcomes(read, [data])
        # `a.c:1:2` alone is a profile.
        starts = (data[:end] for end in range(data.find(b"\n"), 500, 3))
        assert set(outcomes(read, starts)) <= {None, whole}
