"""A Cargo build as a program: its crates, their codegen units, and what rustc logged."""
