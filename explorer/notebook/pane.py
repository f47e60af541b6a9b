"""The base class of the widget's panes, and the ipywidgets controls of their toolbars."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets as widgets

from explorer.notebook.widget_session import LOCK, WidgetSession
from explorer.render.exports import Form
from explorer.views.document import Block


class Pane(widgets.VBox):  # type: ignore[misc]
    """A pane of the widget. While in sight, it gets `refresh` after every change: keep it cheap."""

    def __init__(self, session: WidgetSession) -> None:
        super().__init__()
        self.session = session
        self._is_following = False
        self.add_class("ie-pane")

    def refresh(self) -> None:
        raise NotImplementedError

    def blocks(self) -> Sequence[Block]:
        """Returns the pane's whole content for an export. It is called on a job's thread."""
        return ()

    def forms(self) -> list[Form]:
        """Returns the other forms in which this view can be saved."""
        return []

    def watch(self, control: Any, action: Callable[[Any], None] = lambda _: None) -> Any:
        """Calls the action with the control's new value whenever the user changes it."""

        def changed(change: Any) -> None:
            with LOCK:
                if not self._is_following:
                    with self.session.acting():
                        action(change["new"])

        def set_state(state: dict[str, Any]) -> None:
            # Or a job's refresh could set the old value again before the new one is acted on.
            with LOCK:
                type(control).set_state(control, state)

        control.observe(changed, "value")
        control.set_state = set_state
        return control

    def follow(self, control: Any, **values: Any) -> None:
        """Sets a control's traits without triggering its action."""
        self._is_following = True
        try:
            for name, value in values.items():
                setattr(control, name, value)
        finally:
            self._is_following = False


def toolbar(*controls: Any) -> Any:
    return widgets.HBox(controls).add_class("ie-toolbar")


def choice(description: str, options: Iterable[object], **values: object) -> Any:
    return widgets.Dropdown(description=description, options=list(options), **values)


def tick_box(description: str) -> Any:
    return widgets.Checkbox(description=description, indent=False)
