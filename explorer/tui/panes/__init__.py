"""The views of the terminal UI, one of which stands beside the explanation."""
