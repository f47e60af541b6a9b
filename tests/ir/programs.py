"""Seeded C and C++ programs, made of the constructs whose IR is the hardest to read and reparse."""

import random

# Each looks like a piece of IR, and stands in a string, in inline assembly or in a symbol.
DECOYS = (
    *("@f0", "call void @f1()", "label %1", "blockaddress(@f0, %2)", " asm ", "; comment", "}"),
    *("uselistorder ptr @f0, { 1, 0 }", "#0", "!dbg !1", "define void @f2() {", " tail call ", "("),
)
_PRELUDE = """\
#define HERE ({ __label__ here; here: &&here; })
#define FENCE() __asm__ volatile("" ::: "memory")
volatile int port;
void note(const void *);
typedef int lanes __attribute__((vector_size(16)));
struct wide { int cells[9]; };
"""
_FOR_CXX = "struct Guard { int n; ~Guard() { note(this); } };\n"


def program(seed, *, cxx):
    """Each function calls only those before it, and some have a name that needs quotes in IR."""
    chance = random.Random(seed)
    parts = [_PRELUDE, _FOR_CXX * cxx]
    count = chance.randint(5, 9)
    for number in range(count):
        kinds = ("static ", "static inline ", "", "__attribute__((noinline)) static ")
        header = f"{chance.choice(kinds) * (number < count - 1)}int f{number}(int v, void *p)"
        if chance.random() < 0.2:
            parts.append(f'{header} __asm__("odd {number}; (f0) #1");\n')
        # clang does not let one function mix these.
        labels = chance.choice(("none", "none", "address", "asm goto", "computed goto"))
        statements = [
            _statement(chance, number, at, labels, cxx) for at in range(chance.randint(2, 7))
        ]
        calls = f"v += f{number - 1}(v, p);\n" * (number > 0)
        parts.append(f"{header} {{\nnote(p);\n{''.join(statements)}{calls}return v;\n}}\n")
    return "".join(parts)


def _statement(chance, number, at, labels, cxx):
    def call():
        argument = "HERE" if labels == "address" else chance.choice(("p", "p", "0"))
        return f"v += f{chance.randrange(number)}(v, {argument});" if number else "v ^= port;"

    decoy = chance.choice(DECOYS)
    in_assembly = decoy.replace("%", "%%").replace("{", "%{").replace("}", "%}")
    a, b, c = (f"l{at}{letter}" for letter in "abc")
    choices = [
        f"FENCE(); {call()} FENCE();",
        f'__asm__ volatile("# {in_assembly}" : "+r"(v)); {call()}',
        f'{{ static const char text[] = "{decoy}"; note(text); }}',
        f"switch (port) {{ case 1: {call()} break; case 7: v *= 3; default: {call()} }}",
        f"for (int i = 0; i < port; i++) if (__builtin_expect(v > i, 0)) {{ {call()} }}",
        "{ lanes x = {v, port, 2, 3}; x *= x; v += x[port & 3]; }",
        f"{{ struct wide w = {{{{v, 1}}}}; note(&w); {call()} }}",
        "{ char some[(port & 15) + 1]; note(some); }",
        "v = (int)(v * 1.5L + __builtin_inff() * port);",
        "port = port * v; " * 24,
    ]
    if labels == "asm goto":
        choices += [
            f'__asm__ goto("jmp %l0" :::: {a}); {call()} __asm__ goto("jmp %l0" :::: {a}); {a}:;',
        ] * 4
    if labels == "computed goto":
        choices += [
            f"{{ static void *const to[] = {{&&{a}, &&{b}, &&{c}, &&{c}}}; goto *to[port & 3]; "
            f"{a}: {call()} goto *(port ? to[v & 3] : &&{b}); {b}: v++; goto *&&{c}; {c}:; }}",
            f"{{ static const int by[] = {{0, (int)((char *)&&{b} - (char *)&&{a})}}; "
            f"goto *((char *)&&{a} + by[port & 1]); {a}: {call()} {b}:; }}",
        ] * 2
    if cxx:
        choices += [
            f"{{ auto run = [&] {{ Guard g{{v}}; try {{ note(p); }} catch (int e) {{ v = e; }} }}; "
            f"run(); {call()} run(); }}"
        ] * 2
    return chance.choice(choices) + "\n"
