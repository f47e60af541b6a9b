"""Reads the sections, functions and DWARF of ELF, COFF and Mach-O files."""
