"""Runs tools and Python workers, on threads, with time limits and cancellation."""
