"""Runs a program's link again, with its ThinLTO back ends or its full-LTO module."""
