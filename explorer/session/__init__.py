"""The state that the terminal UI and the widget share, in no toolkit's terms."""
