"""LLVM's bitstream container, and the producer that an IR file names."""
