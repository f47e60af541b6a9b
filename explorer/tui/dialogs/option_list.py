"""A list of options that are replaced as the user types."""

from textual import events
from textual.widgets import OptionList


class ChangingOptions(OptionList):
    def on_click(self, event: events.Click) -> None:
        """Drops a click on a row that is drawn but gone, over which Textual's own would crash."""
        if event.style.meta.get("option", -1) >= self.option_count:
            event.prevent_default()
