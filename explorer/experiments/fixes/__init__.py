"""Searches for changes that flip a call, and verifies each with the compiler."""
