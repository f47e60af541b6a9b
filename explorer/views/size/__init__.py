"""Views of code bytes and stack frames."""
