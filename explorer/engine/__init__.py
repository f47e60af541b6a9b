"""An immutable request goes in, and tables of what the compiler did come out."""
