"""One backend for each kind of input. Each says what its tables hold and what more it can do."""
