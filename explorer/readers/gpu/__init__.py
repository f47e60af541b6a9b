"""Reads what ptxas, nvlink and the AMDGPU back end say of kernels, and the log of nvcc."""
