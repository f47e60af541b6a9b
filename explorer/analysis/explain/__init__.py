"""Explains a decision from the tables, with advice in the user's language."""
