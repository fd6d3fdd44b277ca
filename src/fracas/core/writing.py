"""Writing a user's file: whole, or not at all."""

from __future__ import annotations

import os
import shutil
from functools import partial
from pathlib import Path
from secrets import token_hex
from stat import S_IROTH

from fracas.core.errors import BadInput


def already_there(path: Path) -> BadInput:
    return BadInput(f"{path} exists already. Nothing was written. Choose another name, or delete it.")


def not_written(path: Path, error: OSError) -> BadInput:
    return BadInput(f"{path}: {error.strerror}. Nothing was written.")


def write_file(
    path: Path,
    content: str | bytes,
    *,
    replace: bool = False,
    backup: Path | None = None,
    private: bool = False,
) -> None:
    """A crash or a full disk leaves the old file, or none. A link stays a link, to the new content.

    A file that is replaced is first copied to `backup`, which must be a free name.
    """
    target = Path(os.path.realpath(path))
    part = target.parent / f".{token_hex(8)}.part"
    try:
        is_replacing = replace and target.exists()
        # Renaming asks only the folder's permission.
        if is_replacing and not os.access(target, os.W_OK):
            raise BadInput(f"{path} is read-only. Nothing was written.")
        with open(part, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file)
        if not is_replacing:
            _rename_to_new(part, target)
            return
        if not private:
            shutil.copymode(target, part)
        if backup is not None:
            write_file(backup, target.read_bytes(), private=not target.stat().st_mode & S_IROTH)
        part.replace(target)
    except FileExistsError:
        raise already_there(path) from None
    except OSError as error:
        raise not_written(path, error) from None
    finally:
        if os.path.lexists(part):
            part.unlink()


def _rename_to_new(part: Path, target: Path) -> None:
    target.touch(exist_ok=False)  # Renaming alone would replace a file that has just appeared.
    try:
        part.replace(target)
    except BaseException:
        target.unlink()
        raise
