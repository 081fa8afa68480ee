"""The commands that keep running."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from bot.core.errors import CandorError

Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
LOOPBACK = "127.0.0.1"


def demo(port: Port = 8000) -> None:
    """Load a made-up shop, in a data folder of its own, and serve it with a storefront."""
    from bot import runtime
    from bot.cli.demo import load_demo_shop
    from bot.cli.home import open_home
    from bot.cli.samples import replay_history
    from bot.desk import staff
    from bot.web.app import create_app
    from bot.web.server import Server, listen

    typer.echo("Setting up the demo. The first time, this downloads the local models, about 700 MB in all.", err=True)
    runtime.load_all()
    typer.echo("Learning the shop...", err=True)
    db, settings = open_home("candor-demo")
    load_demo_shop(db)
    socket = listen(LOOPBACK, port)
    with db.write() as session:
        replay_history(session)
        token = staff.invite(session, "Demo manager", is_manager=True)
    address = f"http://{LOOPBACK}:{socket.getsockname()[1]}"
    ready = (
        f"\nStorefront:       {address}/\nManager sign-in:  {address}/admin/sign-in?token={token}\n\nCtrl-C stops it."
    )
    Server(create_app(db, settings), lambda: typer.echo(ready)).run([socket])


def serve(port: Port = 8000, host: Annotated[str, typer.Option(help="The address to listen on.")] = LOOPBACK) -> None:
    """Serve the chat API, the widget and /admin."""
    from bot.cli.home import open_home
    from bot.web.server import Server, listen

    db, settings = open_home(to_stay=True)
    socket = listen(host, port)
    _say(settings.log_format, "Loading the models...", err=True)

    from bot.cli.demo import leave_the_demo
    from bot.web.app import create_app

    leave_the_demo(db)
    ready = (
        f"Candor is at http://{host}:{socket.getsockname()[1]}/admin. For a sign-in link: candor invite NAME --manager"
    )
    Server(create_app(db, settings), lambda: _say(settings.log_format, ready)).run([socket])


def worker(
    heartbeat: Annotated[
        Path | None, typer.Option(dir_okay=False, help="A file to touch every 5 seconds while all is well.")
    ] = None,
) -> None:
    """Do the background jobs, for servers that use Redis."""
    from bot.cli.home import open_home
    from bot.core.settings import EMBEDDED_BROKER
    from bot.worker.app import Worker

    db, settings = open_home(to_stay=True)
    if settings.broker_url == EMBEDDED_BROKER:
        raise CandorError("Set CANDOR_BROKER_URL to a Redis address. Without one, `candor serve` runs its own worker.")
    _say(settings.log_format, "The worker is starting.")
    Worker(db, settings).run(heartbeat)


def _say(log_format: str, news: str, *, err: bool = False) -> None:
    if log_format == "json":
        logging.getLogger(__name__).info(news)
    else:
        typer.echo(news, err=err)
