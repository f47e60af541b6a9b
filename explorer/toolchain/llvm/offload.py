"""The flags that compile CUDA, HIP and OpenMP offload source for one device."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

NVPTX, AMDGCN, SPIRV = "nvptx64-nvidia-cuda", "amdgcn-amd-amdhsa", "spirv64-amd-amdhsa"
LANGUAGES = ("cuda", "hip")
WITHOUT_TOOLKIT = ("-nogpuinc", "-nogpulib")

_ARCHITECTURES = (("sm_", NVPTX), ("gfx", AMDGCN), ("amdgcnspirv", SPIRV))
# For a target that is named without a processor.
_USUAL = {"nvptx": "sm_80", "amdgcn": "gfx90a", "spirv": "amdgcnspirv"}
_NAMES_PROCESSOR = re.compile(r"--(?:offload|cuda-gpu)-arch=(.+)|-m(?:arch|cpu)=((?:sm_|gfx).+)")
_NAMES_TARGET = re.compile(r"(?:--target|-fopenmp-targets|--offload-targets)=((?:nvptx|amdgcn).+)")
_CHOOSES_SIDE = re.compile(
    r"--(?:offload|cuda)-(?:device-only|host-only|host-device)|-Xopenmp-target.*"
)


@dataclass(frozen=True)
class Device:
    triple: str
    processor: str
    others: tuple[str, ...] = ()
    """The other processors that the flags name."""


def triple_of(processor: str | None) -> str | None:
    return next((t for start, t in _ARCHITECTURES if (processor or "").startswith(start)), None)


def is_gpu(triple: str) -> bool:
    return triple.startswith(tuple(_USUAL))


def chosen_device(target: str | None, cpu: str | None, flags: Sequence[str]) -> Device | None:
    """The GPU to compile for, or None for the host. `target` and `cpu` override the flags."""
    if any(flag.endswith("-host-only") for flag in flags) and not (target or cpu):
        return None
    named = [m[1] or m[2] for m in map(_NAMES_PROCESSOR.fullmatch, flags) if m]
    processors = [cpu or ""] if triple_of(cpu) else [p for names in named for p in names.split(",")]
    targets = [target or "", *(m[1] for m in map(_NAMES_TARGET.fullmatch, flags) if m)]
    family = next((name for triple in targets for name in _USUAL if triple.startswith(name)), None)
    family = None if triple_of(cpu) else family
    fitting = [p for p in processors if (triple_of(p) or "-").startswith(family or tuple(_USUAL))]
    first, *others = fitting or [_USUAL.get(family or "", "")]
    found = triple_of(first)
    return Device(found, first, tuple(others)) if found else None


def without_device(flags: Sequence[str]) -> tuple[str, ...]:
    patterns = (_NAMES_PROCESSOR, _NAMES_TARGET, _CHOOSES_SIDE)
    return tuple(flag for flag in flags if not any(p.fullmatch(flag) for p in patterns))


def side_flags(device: Device | None, language: str) -> list[str]:
    """The flags that compile only for this device, or only for the host if it is None."""
    if device is None:
        return ["--offload-host-only"]
    flags = ["--offload-device-only", f"--offload-arch={device.processor}"]
    if language in LANGUAGES:
        flags += ["-x", language_for(device, language)]
    return flags


def language_for(device: Device | None, language: str) -> str:
    """CUDA and HIP are one language to the inliner and each reaches one vendor: the device's."""
    if device is None or language not in LANGUAGES:
        return language
    return "cuda" if device.triple == NVPTX else "hip"
