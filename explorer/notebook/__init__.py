"""The Jupyter widgets."""
