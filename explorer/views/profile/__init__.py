"""Views of a sample profile and of its loader."""
