"""Learns the steps of a build: by recording it, from a recording, or from its build folder."""
