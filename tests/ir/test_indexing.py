import pytest

from explorer.ir.assembly import Assembly
from explorer.ir.bitcode.producer import Producer, read_producer
from explorer.ir.debug_info import DebugInfo
from explorer.ir.indexing import read_module, written_positions
from explorer.model.errors import InputError
from tests.support import IR, X86

MODULE = r"""
%"odd@type (*)(int)" = type { i32 }

@other_name = weak alias void (), ptr @plain

define internal void @plain() #0 {
  ret void
}

define linkonce_odr %"odd@type (*)(int)" @"\01with #1 \22quotes\22"(ptr %pointer) {
entry:
  call void @llvm.lifetime.start.p0(ptr null)
  call void %pointer(ptr @plain)
  call void asm sideeffect "call @plain()", ""()
  call void @other_name()
  br label %outer

outer:
  %"a value" = tail call %"odd@type (*)(int)" @outside(ptr @plain) #1
  br label %inner

inner:
  invoke void @plain()
          to label %next unwind label %cleanup

next:
  br i1 poison, label %inner, label %latch

latch:
  switch i32 0, label %outer [
    i32 1, label %done
    i32 2, label %fatal
  ]

cleanup:
  %pad = landingpad { ptr, i32 }
          cleanup
  call void @plain()
  resume { ptr, i32 } %pad

fatal:
  call void @llvm.trap()
  unreachable

done:
  ret %"odd@type (*)(int)" poison
}

declare %"odd@type (*)(int)" @outside(ptr)

attributes #0 = { inlinehint memory(argmem: read) "key"="two words" }
attributes #1 = { noinline }
"""


def test_functions_have_their_linkage_attributes_and_blocks():
    functions = read_module(Assembly(MODULE)).functions.values()
    assert [(f.symbol, f.defined, f.linkage, f.attributes, f.blocks) for f in functions] == [
        ("plain", True, "internal", ("inlinehint", "memory(argmem: read)", '"key"="two words"'), 1),
        ('with #1 "quotes"', True, "linkonce_odr", (), 8),
        ("outside", False, "external", (), 0),
    ]


def test_calls_have_their_kind_and_their_place_in_the_control_flow():
    module = read_module(Assembly(MODULE))
    calls, placed = module.calls, list(zip(module.calls, module.call_places(), strict=True))
    assert [(c.callee, c.kind, place.loop_depth, place.cold) for c, place in placed] == [
        (None, "indirect", 0, False),
        (None, "assembly", 0, False),
        ("other_name", "alias", 0, False),
        ("outside", "direct", 1, False),
        ("plain", "direct", 2, False),
        ("plain", "direct", 0, True),
        ("llvm.trap", "intrinsic", 0, True),
    ]
    assert [c.callee for c, place in placed if place.ends_unreachable] == ["llvm.trap"]
    assert [c.attributes for c in calls if c.attributes] == [("noinline",)]


@pytest.mark.parametrize(
    ("name", "producer"),
    [
        ("small.ll", Producer(X86, 22, is_rustc=True)),
        ("small.bc", Producer(X86, 22, is_rustc=True)),
        ("clang23.ll", Producer(X86, 23)),
        ("overrides.ll", Producer(X86, None)),
    ],
)
def test_the_target_and_producer_are_read_without_a_compiler(name, producer):
    assert read_producer((IR / name).read_bytes(), name) == producer


def test_bitcode_in_apples_wrapper_is_read():
    wrapper = b"\xde\xc0\x17\x0b" + bytes(4) + (20).to_bytes(4, "little") + bytes(8)
    assert read_producer(wrapper + (IR / "small.bc").read_bytes(), "").triple == X86


@pytest.mark.parametrize("length", [4, 9, 40, 100, 2000])
def test_cut_bitcode_is_an_error_that_names_the_byte(length):
    with pytest.raises(InputError, match=r"cut\.bc: the bitcode is cut or damaged at byte \d+"):
        read_producer((IR / "small.bc").read_bytes()[:length], "cut.bc")


def test_a_function_on_one_line_costs_the_others_no_position():
    text = "define void @a() { ret void }\ndefine void @b() {\n  call void @a()\n  ret void\n}\n"
    assert written_positions(Assembly(text)) == {"a": [(1, 1)], "b": [(2, 1), (3, 3)]}


def test_a_location_that_is_inlined_at_itself_ends_its_chain():
    debug = DebugInfo({"1": "distinct !DILocation(line: 7, column: x, inlinedAt: !1)"})
    assert list(debug.inline_chain("1")) == [("", 7, 0)]


def test_a_listing_has_the_line_of_the_first_call_and_not_of_a_mention():
    module = read_module(Assembly(MODULE))
    function = next(f for f in module.definitions if f.symbol != "plain")
    lines, call_line = module.listing(function, "plain")
    assert (lines[call_line - 1], lines[-1]) == ("  invoke void @plain()", "}")
    assert module.listing(function, "absent").call_line is None
