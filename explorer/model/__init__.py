"""Records, schemas and errors. Nothing here does I/O."""
