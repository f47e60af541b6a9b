"""Tabulates inputs that come without code: remarks files and profiles."""
