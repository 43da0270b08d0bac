"""Throughput and latency of `wordmath serve`, with many clients on the loopback address."""

import json
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from statistics import quantiles
from typing import Any

from common import WORDMATH, problems, publish

CLIENTS, SECONDS = 32, 20
METHOD = (
    f"{CLIENTS} clients on the server's own machine each post Math23K validation problems to "
    f"`/v1/solve` for {SECONDS} seconds, a request as soon as the last one is answered."
)


def measure(port: int, texts: list[str], size: int) -> dict[str, Any]:
    started = time.perf_counter()

    def client(position: int) -> list[tuple[float, bool]]:
        outcomes = []
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            while (sent := time.perf_counter()) < started + SECONDS:
                batch = [texts[(position + i) % len(texts)] for i in range(size)]
                body, headers = (
                    json.dumps({"problems": batch}),
                    {"Content-Type": "application/json"},
                )
                connection.request("POST", "/v1/solve", body.encode(), headers)
                solutions = json.load(connection.getresponse()).get("solutions", [])
                outcomes.append((time.perf_counter() - sent, len(solutions) == size))
                position += size
        return outcomes

    with ThreadPoolExecutor(CLIENTS) as pool:
        starts = [index * len(texts) // CLIENTS for index in range(CLIENTS)]
        outcomes = [outcome for own in pool.map(client, starts) for outcome in own]
    rate = len(outcomes) / (time.perf_counter() - started)
    percentiles = quantiles([1000 * seconds for seconds, _ in outcomes], n=100)
    return {
        "problems a request": size,
        "requests": len(outcomes),
        "failed": sum(not answered for _, answered in outcomes),
        "problems a second": round(rate * size),
        "median ms": round(percentiles[49]),
        "p99 ms": round(percentiles[98]),
    }


def main() -> None:
    texts = [problem.text for problem in problems()]
    command, environment = [*WORDMATH, "serve", "--port=0"], os.environ | {"WORDMATH_API_KEY": ""}
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=environment) as server:
        try:
            assert server.stderr
            port = int(server.stderr.readline().rpartition(b":")[2])
            with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
                connection.request("GET", "/healthz")  # answered once the server has started
                connection.getresponse()
            rows = [measure(port, texts, size) for size in (1, 16)]
        finally:
            server.terminate()
    publish("The server under load", METHOD, rows)


if __name__ == "__main__":
    main()
