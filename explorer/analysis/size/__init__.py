"""Adds up measured code bytes and stack frames, and compares them between builds."""
