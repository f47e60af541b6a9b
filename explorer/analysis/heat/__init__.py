"""Attributes a measured run to call sites, and ranks them by what inlining could save."""
