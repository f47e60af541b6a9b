/* clang's CUDA wrapper always includes this header of cuRAND. A real one is found first. */
