"""The command that runs the server."""

import os
import threading
import webbrowser
from typing import Annotated

from typer import Option, Typer

from wordmath import WordmathError
from wordmath.cli.console import console
from wordmath.cli.options import SolverOptions, report_second_opinion, with_solver_options

_KEY_VARIABLE = "WORDMATH_API_KEY"
_THREADS_THAT_WAIT = 8
"""So that a request which waits for a second opinion does not hold up the others."""

app = Typer()


@app.command()
@with_solver_options()
def serve(
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    open_page: Annotated[
        bool,
        Option("--open", help="Open the page in a browser. If the port is taken, use another."),
    ] = False,
    workers: Annotated[int, Option(min=1, max=61, help="How many processes solve.")] = 1,
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="A name by which clients reach the server.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, Option(metavar="URL", help="Another site whose pages may call it.")
    ] = None,
    no_key: Annotated[
        bool, Option("--no-key", help="Listen beyond this machine without an API key.")
    ] = False,
    *,
    options: SolverOptions,
) -> None:
    """Serve the API and its page. If WORDMATH_API_KEY is set, requests need that key."""
    from wordmath.server import listening
    from wordmath.server.access import Access, allowed_hosts, allowed_origins
    from wordmath.server.app import create_app
    from wordmath.server.workers import Workers

    address = listening.resolve(host)
    access = Access(
        api_key=os.environ.get(_KEY_VARIABLE, "").strip(),
        hosts=allowed_hosts([host or address, *(allow_host or [])]),
        origins=allowed_origins(allow_origin or []),
        is_public=not listening.is_loopback(address),
    )
    if access.is_public and not access.api_key and not no_key:
        raise WordmathError(
            f"other machines can reach {address}; set {_KEY_VARIABLE} to a secret, "
            "or give --no-key to let anyone in"
        )
    threads = _THREADS_THAT_WAIT if options.second_opinion else 1
    solving = Workers(options.loader(between_processes=workers > 1), workers, threads)
    application = create_app(solving, access)
    with listening.listen(address, port, or_any_port=open_page) as listener:
        url = listening.url_of(listener, host)
        console.print(f"serving on {url}")
        if open_page:  # on a thread, since some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        try:
            listening.http_server(application).run([listener])
        finally:
            report_second_opinion(solving.solver)
