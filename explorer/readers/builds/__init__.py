"""Reads the commands of a build from a recording, Ninja files or CMake's Makefiles."""
