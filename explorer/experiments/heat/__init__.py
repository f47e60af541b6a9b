"""Opens the file of `--heat`, and the binaries that it names."""
