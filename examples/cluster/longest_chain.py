"""Finds the longest Collatz chain below a limit, with a Lucid kernel on a Dask cluster.

    lucid build --wheel collatz.lucid
    pip install 'dask[distributed]' collatz-*.whl
    python longest_chain.py 100000000 [SCHEDULER]

With no scheduler it starts two worker processes here. Otherwise every worker needs the wheel: the function travels as
its name.
"""

import sys

import collatz
from distributed import Client, LocalCluster

PIECES = 32


def search(client: Client, limit: int) -> None:
    bounds = [1 + (limit - 1) * piece // PIECES for piece in range(PIECES + 1)]
    futures = client.map(collatz.longest_chain, bounds[:-1], bounds[1:])
    best = max(client.gather(futures))
    workers = {worker for holders in client.who_has(futures).values() for worker in holders}
    print(f"{best.seed} takes {best.steps} steps ({len(workers)} workers took part)")


def main() -> None:
    limit = int(sys.argv[1])
    if len(sys.argv) > 2:
        with Client(sys.argv[2]) as client:
            search(client, limit)
    else:
        local = LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None)
        with local, Client(local) as client:
            search(client, limit)


if __name__ == "__main__":
    main()
