"""The numbers from which LLVM builds a threshold, and the policies that scale them."""
