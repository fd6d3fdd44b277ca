"""A Dask cluster as a pool of helpers."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib.metadata import version

from fracas.core.errors import BadInput

SECONDS_TO_CONNECT = 10


@contextmanager
def connected(address: str) -> Iterator[tuple[Executor, int]]:
    """The pool, and how many tasks it can run at once. Dask reruns the tasks of a worker that is lost."""
    try:
        from distributed import Client
    except ImportError:
        raise BadInput(
            "A cluster needs Dask. Install Fracas with its extra: pip install '.[cluster]'"
        ) from None
    try:
        client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        theirs = client.run(version, "fracas", on_error="return")
        if not theirs:
            raise BadInput(f"The cluster at {address} has no workers.")
        if others := [worker for worker, found in theirs.items() if found != version("fracas")]:
            raise BadInput(f"Install Fracas {version('fracas')} on the cluster's worker {others[0]}.")
        yield client.get_executor(pure=False), sum(client.nthreads().values())
