"""Models of LLVM's and MLIR's inliners, a package each: their policy, never their costs."""
