import pytest

from explorer.model.errors import InputError
from explorer.readers.input_kinds import identify
from tests.support import IR, REMARKS

YAML = (REMARKS / "chain.opt.yaml").read_bytes()


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("unit.o", (IR / "small.bc").read_bytes(), "ir"),
        ("unit.txt", (IR / "overrides.ll").read_bytes(), "ir"),
        ("thin.1", YAML, "remarks"),
        ("bom.yaml", b"\xef\xbb\xbf" + YAML, "remarks"),
        ("samples", b"gcda_open:10:1\n 1: 10\n", "profile"),
        ("empty.yaml", b"", "remarks"),
        ("quotes_ir.c", b"/*\ndefine void @f()\n*/ char *s = \"' inlined into '\";", "source"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_input_is_told_by_its_content(write, name, content, kind):
    assert identify(write(name, content), name) == kind


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.out", b"\x7fELF\x02", "machine code"),
        ("gcc.txt", b"a.c:1:2: optimized:  Inlining f/1 into g/2.", "GCC"),
        ("main.rs", b"fn main() {}", "Rust source.*\n.*Cargo.toml"),
        ("ci.yaml", b"jobs: []", "not source, IR, remarks or a profile"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_read_is_named_as_what_it_is(write, name, content, said):
    with pytest.raises(InputError, match=f"^{name}: .*{said}"):
        identify(write(name, content), name)
