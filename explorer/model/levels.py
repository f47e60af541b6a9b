"""The optimisation levels."""

from enum import StrEnum

from explorer.model.errors import InputError


class Level(StrEnum):
    O0 = "0"
    O1 = "1"
    O2 = "2"
    O3 = "3"
    OS = "s"
    OZ = "z"

    @property
    def flag(self) -> str:
        return f"-O{self.value}"

    @classmethod
    def parse(cls, value: str | int) -> "Level":
        """Takes `2`, `"2"`, `"O2"` or `"-O2"`."""
        try:
            return cls(str(value).removeprefix("-").removeprefix("O"))
        except ValueError:
            raise InputError(
                f"{value!r} is not an optimisation level", next_step="Use 0, 1, 2, 3, s or z."
            ) from None
