"""GPU kernels: their resources, their occupancy, and how a change moves those."""
