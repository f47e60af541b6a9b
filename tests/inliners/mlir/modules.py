"""Seeded random MLIR modules, and a check of a build against a plain run of the real tool."""

import random
import re
import subprocess
from collections import Counter

import polars as pl

from tests.support import load

MLIR_OPT = "mlir-opt-22"
_LOCATION = re.compile(r'mlir":(\d+):\d+')


def random_case(seed):
    """A module and the inliner's options. Every function stores to memory, so each inline that
    is made leaves an op with its location."""
    dice = random.Random(seed)
    writer = (_Llvm if seed % 4 == 3 else _Func)(dice, dice.randint(3, 7))
    threshold = dice.choice([0, 2**32 - 1, *(dice.randint(15, 260) for _ in range(14))])
    options = [f"inlining-threshold={threshold}"]
    options += [f"max-iterations={dice.randint(1, 3)}"] * (dice.random() < 0.25)
    options += [dice.choice(["default-pipeline=", "default-pipeline=cse,canonicalize"])] * (
        dice.random() < 0.2
    )
    return writer.module(), options


class _Func:
    def __init__(self, dice, count):
        self.dice, self.count, self.lines, self.values = dice, count, [], 0
        self.is_recursive = dice.random() < 0.35

    def module(self):
        self.declare()
        for number in self.dice.sample(range(self.count), self.count):
            self.function(number)
        return "\n".join(self.lines) + "\n"

    def declare(self):
        self.lines.append("func.func private @outside(i32, memref<i32>, i1) -> i32")

    def value(self, text):
        self.values += 1
        self.lines.append(f"%v{self.values} = {text}")
        return f"%v{self.values}"

    def callee(self, number):
        may_go_back = self.is_recursive and self.dice.random() < 0.4
        choices = range(0 if may_go_back else number + 1, self.count)
        return f"f{self.dice.choice(choices)}" if choices and self.chance(0.93) else "outside"

    def chance(self, share):
        return self.dice.random() < share

    def function(self, number):
        private = "private " if number and self.chance(0.5) else ""
        pinned = " attributes {no_inline}" if self.chance(0.06) else ""
        head = f"func.func {private}@f{number}(%x: i32, %m: memref<i32>, %c: i1) -> i32{pinned} {{"
        self.lines += [head, "memref.store %x, %m[] : memref<i32>"]
        x = self.statements(number, "%x", 0)
        if self.chance(0.25):
            test = self.value(f"arith.cmpi slt, {x}, %x : i32")
            self.lines += [f"cf.cond_br {test}, ^yes, ^no", "^yes:"]
            self.lines += [f"return {self.statements(number, x, 1)} : i32", "^no:"]
            x = self.statements(number, x, 1)
        self.lines += [f"return {x} : i32", "}"]

    def statements(self, number, x, depth):
        for _ in range(self.dice.randint(1, 6 - 2 * depth)):
            x = self.statement(number, x, depth, self.dice.random())
        return x

    def statement(self, number, x, depth, kind):
        signature = "(i32, memref<i32>, i1) -> i32"
        if kind < 0.36:
            pinned = " {no_inline}" if self.chance(0.05) else ""
            return self.value(
                f"func.call @{self.callee(number)}({x}, %m, %c){pinned} : {signature}"
            )
        if kind < 0.4:
            target = self.value(f"func.constant @{self.callee(number)} : {signature}")
            return self.value(f"func.call_indirect {target}({x}, %m, %c) : {signature}")
        if kind < 0.52 and depth < 2:
            loaded = self.value("memref.load %m[] : memref<i32>")
            test = self.value(f"arith.cmpi sgt, {x}, {loaded} : i32")
            result = self.value(f"scf.if {test} -> i32 {{")
            for closing in ("} else {", "}"):
                self.lines += [f"scf.yield {self.statements(number, x, depth + 1)} : i32", closing]
            return result
        if kind < 0.7:
            constant = self.value(f"arith.constant {self.dice.randint(0, 3)} : i32")
            return self.value(f"arith.addi {x}, {constant} : i32")
        return self.value(f"arith.muli {x}, {x} : i32")


class _Llvm(_Func):
    """Inlining an alloca adds ops of its own."""

    def declare(self):
        self.lines.append("llvm.func @outside(i32, !llvm.ptr) -> i32")

    def function(self, number):
        pinned = " attributes {no_inline}" if self.chance(0.06) else ""
        self.lines.append(f"llvm.func @f{number}(%x: i32, %m: !llvm.ptr) -> i32{pinned} {{")
        self.lines.append("llvm.store volatile %x, %m : i32, !llvm.ptr")
        x = self.statements(number, "%x", 0)
        if self.chance(0.4):
            test = self.value(f'llvm.icmp "slt" {x}, %x : i32')
            self.lines += [f"llvm.cond_br {test}, ^yes, ^no", "^yes:"]
            self.lines += [f"llvm.return {self.statements(number, x, 1)} : i32", "^no:"]
            x = self.statements(number, x, 1)
        self.lines += [f"llvm.return {x} : i32", "}"]

    def statement(self, number, x, depth, kind):
        if kind < 0.4:
            return self.value(
                f"llvm.call @{self.callee(number)}({x}, %m) : (i32, !llvm.ptr) -> i32"
            )
        if kind < 0.55:
            size = self.value("llvm.mlir.constant(1 : i32) : i32") if self.chance(0.7) else x
            slot = self.value(f"llvm.alloca {size} x i32 : (i32) -> !llvm.ptr")
            self.lines.append(f"llvm.store volatile {x}, {slot} : i32, !llvm.ptr")
            return x
        return self.value(f"llvm.mul {x}, {x} : i32")


def plain_output(path, *flags):
    command = [MLIR_OPT, path, *flags, "--mlir-print-debuginfo", "--mlir-print-local-scope"]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def real_verdicts(source, output):
    """By line: a call that is left starts a location, and one that was inlined is further on."""
    left, inlined = set(), set()
    for text in output.splitlines():
        if lines := [int(line) for line in _LOCATION.findall(text.rpartition(" loc(")[2])]:
            inlined.update(lines[1:])
            left.update(lines[:1] if re.search(r"\bcall(_indirect)? [@%]", text) else ())
    # Folded arithmetic has a location of several lines too.
    inlined &= {at for at, text in enumerate(source.splitlines(), 1) if ".call" in text}
    verdicts = dict.fromkeys(left, "not-inlined") | dict.fromkeys(inlined, "inlined")
    return verdicts | dict.fromkeys(left & inlined, "partly")


def check(seed, folder):
    """Asserts that the build agrees with the tool, and returns counts of what was compared."""
    text, options = random_case(seed)
    path = folder / f"{seed}.mlir"
    path.write_text(text)
    build = load(path, llvm=22, flags=[f"--inline={' '.join(options)}"])
    output = plain_output(path, f"--inline={' '.join(options)}")
    ours = {
        line: "not-inlined" if reason == "indirect call" else verdict
        for line, verdict, reason in build.sites.select("line", "verdict", "reason").rows()
        if verdict != "not-considered" or reason == "indirect call"
    }
    assert ours == real_verdicts(text, output)
    decisions = build.decisions
    # A ratio that contradicted the tool would be withheld under one of these reasons.
    assert not decisions["reason"].str.contains("unexplained|dialect").any()
    counted = decisions.drop_nulls("ratio")
    assert counted.filter(pl.col("inlined") != (pl.col("ratio") <= pl.col("limit"))).is_empty()
    # If the ratios are exact, no threshold between the nearest two changes anything.
    lowest = counted.filter("inlined")["ratio"].max()
    refused = counted.filter(~pl.col("inlined"))["ratio"].min()
    for threshold in filter(None, (lowest, refused and refused - 1)):
        moved = " ".join([f"inlining-threshold={threshold}", *options[1:]])
        assert plain_output(path, f"--inline={moved}") == output
    totals = {"sites": len(ours), "decisions": len(decisions), "ratios": len(counted)}
    return Counter(totals) + Counter(decisions["reason"])
