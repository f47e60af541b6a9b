"""The editor of textual IR, and the rewrites that are made with it."""
