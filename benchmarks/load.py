"""Throughput and latency of `wordmath serve`: many small requests beside a few large ones.

An argument sets the seconds of each row, for a quick trial that writes no result.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import Any

import numpy as np
from common import WORDMATH, problems, publish

SECONDS = 20
BULK, CROWD, ALONE = (1, 256), (32, 1), (1, 1)
"""The clients, and the problems in each request."""
METHOD = (
    "Clients on the server's own machine post Math23K validation problems to `/v1/solve` for "
    f"{SECONDS} seconds, a request as soon as the last one is answered. The share is of the rate "
    "in the first row."
)


@contextmanager
def server(workers: int) -> Iterator[int]:
    """Gives its port."""
    command = [*WORDMATH, "serve", "--port=0", f"--workers={workers}"]
    environment = os.environ | {"WORDMATH_API_KEY": ""}
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=environment) as process:
        try:
            assert process.stderr
            yield int(process.stderr.readline().rpartition(b":")[2])
        finally:
            process.terminate()


def measure(port: int, texts: list[str], clients: int, size: int, seconds: float) -> dict[str, Any]:
    started = time.perf_counter()

    def client(position: int) -> list[tuple[float, bool]]:
        outcomes = []
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            while (sent := time.perf_counter()) < started + seconds:
                batch = [texts[(position + i) % len(texts)] for i in range(size)]
                body = json.dumps({"problems": batch}).encode()
                connection.request("POST", "/v1/solve", body, {"Content-Type": "application/json"})
                solutions = json.load(connection.getresponse()).get("solutions", [])
                outcomes.append((time.perf_counter() - sent, len(solutions) == size))
                position += size
        return outcomes

    with ThreadPoolExecutor(clients) as pool:
        starts = [index * len(texts) // clients for index in range(clients)]
        outcomes = [outcome for own in pool.map(client, starts) for outcome in own]
    answered = sum(is_answered for _, is_answered in outcomes)
    median, p99 = np.percentile([1000 * waited for waited, _ in outcomes], [50, 99])
    return {
        "clients": clients,
        "problems a request": size,
        "requests": len(outcomes),
        "failed": len(outcomes) - answered,
        "median ms": round(median),
        "p99 ms": round(p99),
        "problems a second": round(answered * size / (time.perf_counter() - started)),
    }


def main() -> None:
    is_trial = len(sys.argv) > 1
    seconds = float(sys.argv[1]) if is_trial else SECONDS
    texts, rows = [problem.text for problem in problems()], []
    for workers, loads in ((1, (BULK, CROWD, ALONE)), (2, (CROWD,))):
        with server(workers) as port:
            measure(port, texts, *CROWD, seconds=1)  # it starts, and warms up
            rows += [{"workers": workers} | measure(port, texts, *load, seconds) for load in loads]
    for row in rows:
        row["share"] = f"{row['problems a second'] / rows[0]['problems a second']:.0%}"
    if is_trial:
        print(*rows, sep="\n")
    else:
        publish("The server under load", METHOD, rows)


if __name__ == "__main__":
    main()
