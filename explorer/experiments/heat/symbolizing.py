"""Gives the places of a measured run their symbols and inline stacks, from its binaries."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from explorer.analysis.heat.printed_names import last_name
from explorer.model.errors import Notice
from explorer.model.observed.measured_run import Code, MeasuredRun, SourceFrame
from explorer.readers.objects.inline_stacks import inline_stacks
from explorer.readers.objects.linked_binary import LinkedBinary, read_linked_binary
from explorer.readers.objects.object_file import FunctionSymbol
from explorer.toolchain.llvm.symbolizer import symbolized
from explorer.toolchain.perf import kept_copy
from explorer.toolchain.processes.workspace import Workspace

# A binary is loaded at a multiple of this, so an address keeps its lowest bits.
_PAGE = 4096
_LEAST_FIT, _BY_CHANCE = 0.9, 0.1
_BY_NAME = "so calls are matched by their functions' names, and their heat is an estimate"
_MEASURE_AGAIN = "Measure it again."
_ADD_LINES = "Measure an unstripped build with -gline-tables-only (for Cargo, debug = 1)."


def with_inline_stacks(
    run: MeasuredRun, claim: Callable[[str], int], folder: Path, tools: Workspace
) -> MeasuredRun:
    """The run, with the frames of each place in the build's binaries, and the rest marked foreign.

    A binary is only read. If it has moved, it is looked for in `folder`.
    """
    by_binary: dict[str | None, Counter[Code]] = defaultdict(Counter)
    for code, cost in run.codes():
        by_binary[code.binary][code] += cost
    # perf names no binary for a frame whose name in DWARF is not that of its symbol.
    unplaced = by_binary.pop(None, Counter())
    new: dict[Code, Code] = {}
    notices = list(run.notices)
    names = _of_the_build(
        {n: {c.function for c in own} for n, own in by_binary.items() if n}, claim
    )
    for name in by_binary.keys() - names:
        new |= {c: c._replace(is_foreign=True) for c in by_binary[name]}
    for name in names:
        codes = by_binary[name]
        if all(code.address is None for code in codes):
            found = _without_addresses(name, codes)
        else:
            found = _symbolized(name, codes, unplaced, run.build_ids.get(name), folder, tools)
        if isinstance(found, Notice):
            notices.append(found)
        else:
            new |= found
    for name, build_id in () if names else run.build_ids.items():
        # perf names no function of a binary that has changed, unless it has kept a copy.
        binary = read_linked_binary(Path(name))
        if binary and not _has_id(binary, build_id):
            notices.append(Notice(name, "it was built again after the run", _MEASURE_AGAIN))
    if not names and any(code.address and claim(code.function) for code in unplaced):
        step = "Save it again, with all fields: perf script --no-inline"
        notices.append(Notice(tools.place or "", f"it names no binary, {_BY_NAME}", step))
    return replace(run.with_codes(lambda code: new.get(code, code)), notices=tuple(notices))


def _of_the_build(functions: Mapping[str, set[str]], claim: Callable[[str], int]) -> list[str]:
    """The binaries whose functions have the highest claim. A few names may agree by chance."""
    claims = {function: claim(function) for own in functions.values() for function in own}
    highest = max([1, *claims.values()])
    sure = {name: [f for f in own if claims[f] == highest] for name, own in functions.items()}
    enough = _BY_CHANCE * max(map(len, sure.values()), default=0)
    return [name for name, own in sure.items() if len(own) > enough or "main" in own]


def _without_addresses(name: str, codes: Counter[Code]) -> dict[Code, Code] | Notice:
    if any(code.line for code in codes):
        return {}
    step = f"{_ADD_LINES} Before version 3.20, valgrind needs -gdwarf-4 too."
    return Notice(name, f"callgrind found no line tables in it, {_BY_NAME}", step)


def _symbolized(
    name: str,
    codes: Counter[Code],
    unplaced: Counter[Code],
    build_id: str | None,
    folder: Path,
    tools: Workspace,
) -> dict[Code, Code] | Notice:
    paths = [Path(name), folder / Path(name).name, *([kept_copy(build_id)] if build_id else [])]
    named = {code: cost for code, cost in codes.items() if _names_a_function(code)}
    is_there = False
    for binary in filter(None, map(read_linked_binary, paths)):
        is_there = True
        if build_id and not _has_id(binary, build_id):
            continue
        if not binary.has_debug_info:
            return Notice(name, f"it has no line tables, {_BY_NAME}", _ADD_LINES)
        placed = _placed(binary, {**unplaced, **named})
        if sum(named[code] for code in placed if code in named) >= _LEAST_FIT * sum(named.values()):
            stacks = _stacks(binary, {code.address or 0 for code in placed.values()}, tools)
            if not any(frame.line for frames in stacks.values() for frame in frames):
                return Notice(name, f"it has no line tables for this code, {_BY_NAME}", _ADD_LINES)
            return {
                old: code._replace(binary=name, frames=stacks.get(code.address or 0, ()))
                for old, code in placed.items()
            }
    if is_there:
        return Notice(name, f"it was built again after the run, {_BY_NAME}", _MEASURE_AGAIN)
    step = f"Put a copy of it beside {tools.place}."
    return Notice(name, f"this binary of the run cannot be read, {_BY_NAME}", step)


def _has_id(binary: LinkedBinary, build_id: str) -> bool:
    """perf pads a short id with zeros."""
    return binary.build_id is not None and build_id.startswith(binary.build_id)


def _names_a_function(code: Code) -> bool:
    name = code.function
    return not name.startswith(("[", "0x", "(below ")) and not name.endswith("@plt")


def _stacks(
    binary: LinkedBinary, addresses: set[int], tools: Workspace
) -> dict[int, tuple[SourceFrame, ...]]:
    try:
        return symbolized(binary.path, addresses, tools) or inline_stacks(binary.path, addresses)
    except ValueError:
        return {}


def _placed(binary: LinkedBinary, codes: Mapping[Code, int]) -> dict[Code, Code]:
    """Each place that fits a symbol, with that symbol and the address that it has in the file.

    Where several fit, the binary is taken to be loaded where most of its places agree.
    """
    by_page: dict[int, list[FunctionSymbol]] = defaultdict(list)
    for symbol in binary.functions:
        by_page[symbol.address % _PAGE].append(symbol)
    by_name: dict[str, list[FunctionSymbol]] = defaultdict(list)
    if any(code.offset is None for code in codes):
        for symbol in binary.functions:
            by_name[last_name(symbol.name)].append(symbol)

    def fits(code: Code) -> Iterator[tuple[int, FunctionSymbol, int]]:
        """Each distance by which the binary may have been moved, with the symbol and offset."""
        if code.address is None:
            return
        name = last_name(code.function)
        if code.offset is None:
            for symbol in by_name[name]:
                for offset in range((code.address - symbol.address) % _PAGE, symbol.size, _PAGE):
                    yield code.address - symbol.address - offset, symbol, offset
        else:
            for symbol in by_page[(code.address - code.offset) % _PAGE]:
                if code.offset < symbol.size and last_name(symbol.name) == name:
                    yield code.address - symbol.address - code.offset, symbol, code.offset

    candidates = {code: own for code in codes if (own := list(fits(code)))}
    votes = Counter(shift for own in candidates.values() for shift in {fit[0] for fit in own})
    placed = {}
    for code, own in candidates.items():
        _, symbol, offset = max(own, key=lambda f: (votes[f[0]], f[1].name == code.function))
        placed[code] = code._replace(
            function=symbol.name, address=symbol.address + offset, offset=offset
        )
    return placed
