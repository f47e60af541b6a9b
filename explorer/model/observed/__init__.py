"""What the engine saw in a tool's run, as records that the inliners' models take."""
