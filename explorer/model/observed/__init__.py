"""Records of what the compiler or mlir-opt did in a run, which the inliners' models take."""
