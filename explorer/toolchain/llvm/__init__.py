"""Finds and runs clang, opt, lld and llvm-profgen."""
