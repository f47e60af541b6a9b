import pytest

from explorer.ir.assembly import Assembly
from explorer.ir.edits.newer_syntax import respelled


@pytest.mark.parametrize(
    ("newer", "older"),
    [
        ("fmul float %3, 1.000000e-01", "fmul float %3, 0x3FB99999A0000000"),
        (
            "[float f0x3F333333, double 1.000000e-01]",
            "[float 0x3FE6666660000000, double 0x3FB999999999999A]",
        ),
        (
            "phi float [ -inf, %5 ], [ +qnan, %6 ]",
            "phi float [ 0xFFF0000000000000, %5 ], [ 0x7FF8000000000000, %6 ]",
        ),
        ("ret float +nan(0x12)", "ret float 0x7FF8000240000000"),
        ("ret half 9.997560e-02", "ret half 0xH2E66"),
        ("ret bfloat 1.000980e-01", "ret bfloat 0xR3DCD"),
        ("%2 = sitofp contract nnan i32 %1 to float", "%2 = sitofp i32 %1 to float"),
        ("ret half 1.0e+10", "ret half 1.0e+10"),
        ("ret float f0x3F3333333F", "ret float f0x3F3333333F"),
        ('float c"1.000000e-01"', 'float c"1.000000e-01"'),
    ],
)
def test_clang_23s_spelling_becomes_that_of_clang_22(newer, older):
    assert bytes(respelled(Assembly(newer))).decode() == older
