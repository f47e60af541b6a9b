"""Textual LLVM IR. Only this package reads or edits the text; others ask `Module` and `Editor`."""
