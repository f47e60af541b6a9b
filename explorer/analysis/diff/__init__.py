"""Compares the call sites of two builds."""
