"""Sets the front end up for source that has a device side: CUDA, HIP or OpenMP offload."""

from collections.abc import Iterator
from dataclasses import replace

from explorer.model.errors import Notice
from explorer.model.settings import Settings
from explorer.toolchain.llvm import offload
from explorer.toolchain.llvm.offload import Device


def for_side(settings: Settings, device: Device | None, language: str) -> Settings:
    """The settings for one side, as the driver takes them: the host's target, and device flags."""
    return replace(
        settings,
        target=None if offload.is_gpu(settings.target or "") else settings.target,
        cpu=None if offload.triple_of(settings.cpu) else settings.cpu,
        flags=(*offload.without_device(settings.flags), *offload.side_flags(device, language)),
    )


def device_notices(name: str, device: Device | None) -> Iterator[Notice]:
    if device is None:
        yield Notice(
            name,
            "no GPU is named, so this is the host's side, without the kernels' code",
            "For the device's side, name a processor: --cpu sm_80, or --cpu gfx90a.",
        )
    elif device.others:
        yield Notice(
            name,
            f"the flags name several processors, and this is {device.processor}",
            f"For another, pass --cpu {device.others[0]}.",
        )
