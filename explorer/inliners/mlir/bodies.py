"""An MLIR module's functions, reduced to what the inliner's order and op counts depend on."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from explorer.model.observed.mlir_inliner import Op, SymbolPath, Tags


@dataclass(eq=False)
class Call:
    op: Op
    tags: Tags
    region: "Region"

    @property
    def callee(self) -> SymbolPath:
        return self.op.callee or ()


@dataclass(eq=False)
class Region:
    """An MLIR region, of whose blocks only the calls and the nested regions are kept."""

    owner: str
    blocks: list[list["Call | Region"]] = field(default_factory=list)


@dataclass(eq=False)
class Body:
    region: Region
    ops: int
    op_names: set[str]
    references: Counter[SymbolPath]
    is_exact: bool = True
    """Whether `ops` is surely what the inliner would count."""

    def calls(self) -> list[Call]:
        return _in_inliner_order(self.region.blocks)

    def take_in(self, call: Call, callee: "Body") -> list[Call]:
        """Inlines a copy of the callee at `call`, and returns the calls that this exposes.
        Updating `ops` is left to the code that calls this."""
        copied = _copied(callee.region, call.region, call.tags)
        exposed = _in_inliner_order(copied)
        blocks = call.region.blocks
        number = next(at for at, block in enumerate(blocks) if call in block)
        at = blocks[number].index(call)
        before, after = blocks[number][:at], blocks[number][at + 1 :]
        if len(copied) == 1:
            blocks[number] = [*before, *copied[0], *after]
        else:
            blocks[number : number + 1] = [[*before, *copied[0]], *copied[1:], after]
        self.op_names |= callee.op_names
        self.references.update(callee.references)
        self.references.subtract(call.op.references)
        return exposed


def body_of(function: Op) -> Body:
    ops = function.inside()
    references = Counter(path for op in (function, *ops) for path in op.references)
    region = _region(function.name, function.regions[0])
    return Body(region, len(ops), {op.name for op in ops}, references)


def _region(owner: str, blocks: list[list[Op]]) -> Region:
    top = Region(owner)
    pending = [(top, blocks)]
    for region, own in pending:
        for block in own:
            items: list[Call | Region] = []
            region.blocks.append(items)
            for op in block:
                if op.callee is not None:
                    items.append(Call(op, op.tags, region))
                elif not op.is_function:
                    for nested in op.regions:
                        items.append(inner := Region(op.name))
                        pending.append((inner, nested))
    return top


def _copied(source: Region, target: Region, at: Tags) -> list[list[Call | Region]]:
    top: list[list[Call | Region]] = []
    pending = [(source, target, top)]
    for old, new, blocks in pending:
        for block in old.blocks:
            items: list[Call | Region] = []
            blocks.append(items)
            for item in block:
                if isinstance(item, Call):
                    items.append(Call(item.op, item.tags + at, new))
                else:
                    items.append(inner := Region(item.owner))
                    pending.append((item, inner, inner.blocks))
    return top


def _in_inliner_order(blocks: list[list[Call | Region]]) -> list[Call]:
    """The calls in the inliner's order: the last block first, and nested blocks after their own."""
    calls, pending = [], list(blocks)
    while pending:
        for item in pending.pop():
            if isinstance(item, Call):
                calls.append(item)
            else:
                pending += item.blocks
    return calls


@dataclass(eq=False)
class Function:
    op: Op
    """The function's op, as it was before the inliner ran."""
    modules: tuple[str, ...]
    """The names of the nested modules around it."""
    neighbours: dict[SymbolPath, "Function"]
    """The functions of its symbol table, by the symbols that its body uses for them."""
    body: Body

    @property
    def is_defined(self) -> bool:
        return bool(self.op.regions[0])


def functions_in(module: Op) -> Iterator[Function]:
    pending: list[tuple[Op, tuple[str, ...]]] = [(module, ())]
    for holder, modules in pending:
        neighbours: dict[SymbolPath, Function] = {}
        unnamed = 0
        for op in holder.children:
            if op.is_function and op.symbol is not None:
                neighbours[op.symbol,] = Function(op, modules, neighbours, body_of(op))
                yield neighbours[op.symbol,]
            if op.regions:
                unnamed += op.symbol is None
                pending.append((op, (*modules, op.symbol or f"module{unnamed}")))
