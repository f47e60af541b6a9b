"""Compiles the device side of CUDA, HIP and OpenMP offload code."""
