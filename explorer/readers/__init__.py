"""Parsers that turn input files and tools' output into the model's records."""
