"""GPU and OpenMP constructs in IR: late predicates, retargeting and outlined regions."""
