"""Views of call sites: the list, its groups, and annotated source."""
