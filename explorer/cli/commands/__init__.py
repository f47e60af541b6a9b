"""The commands, one module each. To add one, write its module and list its name here.

A module defines `command`. It imports the engine and the views inside that function, because
`--help` imports every module, and Polars alone takes longer to import than `--help` may take.
"""

# In the order of `--help`. A hyphen is an underscore in the module's name.
COMMANDS = (
    *("open", "demo", "summary", "sites", "decisions", "why", "graph", "stack", "kernels"),
    *("what-if", "compare", "sweep", "diff", "tune"),
    *("profile", "preinline", "record", "doctor"),
)
