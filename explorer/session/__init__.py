"""The toolkit-free state behind the terminal UI and the widget: builds, undo, selection, jobs."""
