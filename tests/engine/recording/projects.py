"""Small projects for real build tools, and short ways to read their steps."""

import os
from pathlib import Path

from explorer.engine.cache.memory import MemoryCache
from explorer.engine.inputs.build_steps import steps_of

SOURCES = {
    "main.c": "int store(void), fold(void);\nint main(void) { return store() + fold() - 3; }\n",
    "lib/store.c": "int store(void) { return 1; }\n",
    "lib/fold.c": "int fold(void) { return 2; }\n",
}
MAKEFILES = {
    "Makefile": "app: main.o libs\n\t$(CC) main.o -Llib -lstore -o app\n"
    "libs:\n\t$(MAKE) -C lib\n.PHONY: libs\n%.o: %.c\n\t$(CC) -O2 -c $<\n",
    "lib/Makefile": "libstore.a: store.o fold.o\n\tar rcs $@ $?\n%.o: %.c\n\t$(CC) -O2 -c $<\n",
}
MADE = [
    ". gcc -O2 -c main.c",
    "lib gcc -O2 -c store.c",
    "lib gcc -O2 -c fold.c",
    "lib ar rcs libstore.a store.o fold.o",
    ". gcc main.o -Llib -lstore -o app",
]
"""What the Makefiles run with CC=gcc."""


def opened(path):
    """The steps of a recording or a build folder, and its notices as one text."""
    notices = []
    steps = steps_of(Path(path), str(path), MemoryCache(), 60, notices)
    return steps, "\n".join(map(str, notices))


def lines(path, root="."):
    """Each step as its folder, its program's name and its arguments."""
    return [
        " ".join([os.path.relpath(step.directory, root), Path(step.words[0]).name, *step.words[1:]])
        for step in opened(path)[0]
    ]
