"""A model of the preinliner in llvm-profgen, which decides inlining before the compiler runs."""
