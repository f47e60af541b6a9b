"""Readers turn the bytes of one format into the model."""
