"""The panel that explains one call site."""
