"""Who may come in: the GM's link, a link for each hero, and one for a shared screen."""

from __future__ import annotations

import secrets
import time
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from fracas.core.errors import BadInput
from fracas.core.writing import write_file

SHARED_SCREEN = ""
# Sharing resumes after a restart in mid-session, but not next week, when the network may be another.
SECONDS_SHARED = 12 * 3600


def _token() -> str:
    return secrets.token_urlsafe(18)


def _matches(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(), token.encode())


class _Keys(BaseModel):
    """What links.json holds."""

    gm: str = Field(default_factory=_token, min_length=20)
    seats: dict[str, str] = {}
    """Each hero's token."""
    on_the_table: str | None = None
    """The fight that players see."""
    shared_on: list[str] = []
    shared_at: float = 0


class Access:
    """The links' secret tokens, in a file that only the user can read, so that they outlive a restart."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "links.json"
        try:
            self.keys = _Keys.model_validate_json(self.path.read_bytes())
        except FileNotFoundError:
            self._save(_Keys())
        except (OSError, ValidationError):
            raise BadInput(f"{self.path} cannot be read. Delete it, and everyone gets a new link.") from None

    def _save(self, keys: _Keys) -> None:
        write_file(self.path, keys.model_dump_json(), replace=True, private=True)
        self.keys = keys

    def _change(self, **changes: object) -> None:
        self._save(self.keys.model_copy(update=changes))

    def is_gm(self, token: str) -> bool:
        return _matches(token, self.keys.gm)

    def seat_of(self, token: str) -> str | None:
        return next((hero for hero, own in self.keys.seats.items() if _matches(token, own)), None)

    def invite(self, heroes: Iterable[str]) -> dict[str, str]:
        wanted = list(heroes)
        if missing := {hero: _token() for hero in wanted if hero not in self.keys.seats}:
            self._change(seats=self.keys.seats | missing)
        return {hero: self.keys.seats[hero] for hero in wanted}

    def revoke(self, hero: str) -> None:
        self._change(seats={name: token for name, token in self.keys.seats.items() if name != hero})

    def renew_gm(self) -> None:
        self._change(gm=_token())

    def renew_all(self) -> None:
        self._change(gm=_token(), seats={})

    def put_on_the_table(self, fight: str | None) -> None:
        self._change(on_the_table=fight)

    def share(self, addresses: list[str]) -> None:
        self._change(shared_on=addresses, shared_at=time.time())

    def still_shared_on(self) -> list[str]:
        return self.keys.shared_on if time.time() - self.keys.shared_at < SECONDS_SHARED else []
