"""`tune`: searches for the edits of the source that make a program smaller or faster."""
