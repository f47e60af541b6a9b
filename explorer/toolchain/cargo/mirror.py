"""Makes a view of the file system in which a few files are private copies."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path


def mirror(root: Path, files: Mapping[Path, bytes | None]) -> None:
    """Makes `root/PATH` lead to `/PATH` for every path but these, which get this content.

    A file without content is left for a tool to write. The paths have no symbolic links.
    """
    folders = {folder for file in files for folder in file.parents}
    for path in sorted({*folders, *files}):  # Nothing may be written through an earlier link.
        if inside(root, path).is_symlink():
            inside(root, path).unlink()
    for folder in sorted(folders):
        inside(root, folder).mkdir(exist_ok=True)
        with suppress(PermissionError):  # A folder on the way may not be listed.
            for entry in folder.iterdir():
                if entry not in folders and entry not in files:
                    with suppress(FileExistsError):
                        inside(root, entry).symlink_to(entry)
    for file, content in files.items():
        if content is not None:
            inside(root, file).write_bytes(content)


def inside(root: Path, path: Path) -> Path:
    return root / path.relative_to(path.anchor)
