"""Reads the line in which a front end takes the goal and the options of `tune`."""

import re

from explorer.experiments.tuning.goals import tune_options
from explorer.model.tuning import Aim, TuneOptions
from explorer.views.document import Tone, line
from explorer.views.thresholds.what_if_suggestions import Suggestion
from explorer.views.typed_options import typed_values, words_in

_READERS = {"run": str, "metric": str, "budget": int, "max_edits": int}
_OFFERED = {
    "size": "fewer loaded bytes",
    'speed run="{}"': "a faster workload; {} is the built program",
    "occupancy": "more resident threads in a GPU's kernels",
    "max-edits=5": "the most edits in the patch",
    "budget=200": "the most compiles",
    "metric=instructions": "count instructions, on a noisy machine",
    "portable": "only edits that GCC takes too",
}


def tune_options_in(text: str) -> TuneOptions:
    """Without a goal it is speed if a workload is named, and else size."""
    words = words_in(text)
    goals = [word for word in words if "=" not in word and word != "portable"]
    values = dict(typed_values(tuple(word for word in words if "=" in word), _READERS))
    goal = " ".join(dict.fromkeys(goals)) or (Aim.SPEED if "run" in values else Aim.SIZE)
    return tune_options(goal, **values, portable="portable" in words)


def workload_in(text: str) -> TuneOptions:
    """A command, after `metric=instructions` if that is wanted."""
    metric = re.match(r"\s*metric=(\S*)", text)
    return tune_options(Aim.SPEED, text[metric.end() :] if metric else text, metric and metric[1])


def tune_suggestions() -> list[Suggestion]:
    return [Suggestion(text, line(note, Tone.MUTED)) for text, note in _OFFERED.items()]
