"""Finds CUDA and HIP, runs ptxas and nvlink, and reads the commands of nvcc and hipcc."""
