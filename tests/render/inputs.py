"""The inputs that every exporter and widget must bear: empty, very deep and awkwardly named."""

from functools import cache
from xml.etree import ElementTree

from explorer.engine.demos import demo
from tests.support import AWKWARD_NAMES, ir_calling, load

NAMES = (*AWKWARD_NAMES, "[main:1 @ f]", "$a$ {b|c}", "]]>", "<!--<script>", "名前")
SHOWN_NAMES = ('operator""_km', *(name.replace("\x1b", "\\x1b") for name in NAMES))
DEPTH = 1200

_INLINED = """\
--- !Passed
Pass:            inline
Name:            Inlined
DebugLoc:        {{ File: deep.c, Line: {2}, Column: 1 }}
Function:        {0}
Args:
  - Callee:          {1}
  - Caller:          {0}
  - Cost:            '5'
  - Threshold:       '225'
...
"""


def inline_remarks(calls):
    """Remarks that inline each (caller, callee, line)."""
    return "".join(_INLINED.format(*call) for call in calls)


@cache
def toy():
    sample = demo("toy")
    return load(sample.path, profile=sample.profile, flags=sample.flags)


def hard_builds(shape, folder):
    """Code of that shape, the same with other verdicts, and a profile of that shape."""
    if shape == "empty":
        texts = {"a.c": "", "b.c": "", "a.prof": "main:0:0\n"}
    elif shape == "deep":
        calls = [(f"f{n}", f"f{n + 1}", 1) for n in reversed(range(DEPTH))]
        nested = "".join(
            f"{' ' * n}0: 1\n{' ' * n}1: f{n}:{DEPTH - n + 1}\n" for n in range(1, DEPTH)
        )
        texts = {"a.yaml": inline_remarks(calls), "b.yaml": inline_remarks(calls[::2])}
        texts["a.prof"] = f"f0:{DEPTH + 1}:1\n{nested}{' ' * DEPTH}1: 1\n"
    else:
        names = ("_Zli3_kmy", *NAMES)
        inlinees = "".join(f" {n}: {name}:10\n  1: 10\n" for n, name in enumerate(names, 1))
        texts = {
            "<b>&$a$.ll": ir_calling(names),
            "[b].ll": ir_calling(names).replace("noinline", ""),
        }
        texts["a.prof"] = f"main:500:1\n{inlinees}"
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    return [load(folder / name) for name in texts]


def svg_texts(graph):
    image = ElementTree.fromstring(graph._repr_svg_())
    return [node.text for node in image.iter("{http://www.w3.org/2000/svg}text")]
