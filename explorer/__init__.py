"""Why LLVM did or did not inline a call.

The names listed here are the public interface. The modules underneath may change in any release.
"""

# This runs before the command can catch Ctrl-C, so it imports nothing, not even `typing`.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from explorer.analysis.size.footprint import FunctionStack
    from explorer.build import Build, diff, load
    from explorer.engine.demos import sample
    from explorer.engine.recording.recorder import record
    from explorer.experiments.comparison import ComparedSite
    from explorer.experiments.sweep import SweepPoint
    from explorer.model.errors import ExplorerError, ExplorerWarning, InputError, ToolError
    from explorer.model.observed.kernels import Kernel, KernelChange
    from explorer.model.records import CostPart, Explanation, Fix, ThresholdStep
    from explorer.model.version import __version__
    from explorer.notebook.explorer_widget import ExplorerWidget
    from explorer.render.graph import Graph
    from explorer.render.kernel_results import Kernels
    from explorer.render.profile import SampleProfile
    from explorer.render.results import Compared, Diff, Records, Sweep
    from explorer.render.tuned import Tuned

__all__ = [
    "Build",
    "Compared",
    "ComparedSite",
    "CostPart",
    "Diff",
    "Explanation",
    "ExplorerError",
    "ExplorerWarning",
    "ExplorerWidget",
    "Fix",
    "FunctionStack",
    "Graph",
    "InputError",
    "Kernel",
    "KernelChange",
    "Kernels",
    "Records",
    "SampleProfile",
    "Sweep",
    "SweepPoint",
    "ThresholdStep",
    "ToolError",
    "Tuned",
    "__version__",
    "diff",
    "load",
    "record",
    "sample",
]

# Polars takes longer to import than `--help` may take in all.
_LAZY = {
    "analysis.size.footprint": ("FunctionStack",),
    "build": ("Build", "diff", "load"),
    "engine.demos": ("sample",),
    "engine.recording.recorder": ("record",),
    "experiments.comparison": ("ComparedSite",),
    "experiments.sweep": ("SweepPoint",),
    "model.errors": ("ExplorerError", "ExplorerWarning", "InputError", "ToolError"),
    "model.observed.kernels": ("Kernel", "KernelChange"),
    "model.records": ("CostPart", "Explanation", "Fix", "ThresholdStep"),
    "model.version": ("__version__",),
    "notebook.explorer_widget": ("ExplorerWidget",),
    "render.graph": ("Graph",),
    "render.kernel_results": ("Kernels",),
    "render.profile": ("SampleProfile",),
    "render.results": ("Compared", "Diff", "Records", "Sweep"),
    "render.tuned": ("Tuned",),
}


def __getattr__(name: str) -> object:
    from importlib import import_module

    for module, names in _LAZY.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
