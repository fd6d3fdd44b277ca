"""Writing a user's file: whole, or not at all."""

from __future__ import annotations

import os
import shutil
from functools import partial
from pathlib import Path
from secrets import token_hex

from fracas.core.errors import BadInput


def already_there(path: Path) -> BadInput:
    return BadInput(f"{path} exists already. Nothing was written. Choose another name, or delete it.")


def write_file(path: Path, content: str | bytes, *, replace: bool = False, private: bool = False) -> None:
    """A crash or a full disk leaves the old file, or none. A link stays a link, to the new content."""
    target = Path(os.path.realpath(path))
    part = target.with_name(f".{token_hex(8)}.part")
    try:
        with open(part, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file)
        if replace and target.exists():
            shutil.copymode(target, part)
        else:
            target.touch(exist_ok=False)  # Renaming alone would replace a file that has just appeared.
        part.replace(target)
    except FileExistsError:
        raise already_there(path) from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}. Nothing was written.") from None
    finally:
        if os.path.lexists(part):
            part.unlink()
