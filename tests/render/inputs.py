"""Inputs of shapes that no compiler would finish, or that would take one too long."""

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
