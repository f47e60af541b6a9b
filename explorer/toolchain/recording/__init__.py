"""Watches a build run, and recognises its compilers, archivers and linkers."""
