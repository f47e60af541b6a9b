"""Toolkit-free text, tables and drawings, so that every front end shows the same words."""
