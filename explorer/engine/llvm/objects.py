"""Makes the object file that a compiled unit hands to the link: bitcode with LTO, else code."""

from typing import NamedTuple

from explorer.engine.backends.interface import ObjectCode
from explorer.engine.cache import disk
from explorer.engine.llvm.compilation import Compilation
from explorer.engine.llvm.measure.code_and_frames import code_as_built
from explorer.ir.records import Function
from explorer.model.settings import PreLink


class _Facts(NamedTuple):
    pre_link: PreLink
    functions: dict[str, Function]
    has_tags: bool


def _encode(code: ObjectCode) -> disk.Members:
    facts = (code.pre_link, code.functions, code.has_tags)
    return {"data": code.data, "facts": disk.to_json(facts)}


def _decode(members: disk.Members) -> ObjectCode:
    return ObjectCode(members["data"], *disk.from_json(members["facts"], _Facts))


OBJECT = disk.Kind("object", _encode, _decode)


def object_code(compilation: Compilation) -> ObjectCode:
    prepared = compilation.prepared
    if (kind := prepared.unit.pre_link or PreLink.NONE) is PreLink.NONE:
        return ObjectCode(code_as_built(compilation).output)
    bitcode = compilation.optimised().object
    functions = compilation.final_module.functions
    return ObjectCode(bitcode, kind, functions, has_tags=bool(prepared.tags.by_column))
