"""The dialogs of the terminal UI: the prompt, the help and the command palette."""
