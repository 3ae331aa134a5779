"""`tankards serve`, `tankards build`, `tankards check` and `tankards balance`."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import quote

from tankards.site.balance.report import balance
from tankards.site.brokers import EMBEDDED, Broker, distinct, parse_broker, read_brokers
from tankards.site.build.output import write_site
from tankards.site.build.whole import build_site
from tankards.site.campaigns import check
from tankards.site.errors import SiteError
from tankards.site.node import node_modules
from tankards.site.serve.embedded_broker import embedded_broker
from tankards.site.serve.lan import lan_host, local_name
from tankards.site.serve.server import SiteServer
from tankards.site.sources import source

MOST_FIGHTS = 1_000_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command line, and returns its exit status."""
    options = _parser().parse_args(arguments)
    try:
        match options.command:
            case "serve":
                brokers = _named_brokers(options.broker)
                _serve(options.port, options.lan, options.campaigns, brokers)
            case "build":
                brokers = _named_brokers(options.broker)
                if brokers is None:
                    brokers = read_brokers(source("static/brokers.txt"))
                site = build_site(
                    options.campaigns, brokers=brokers, upload_page=options.upload_page
                )
                write_site(site, options.folder)
                print(f"Built the site in {options.folder}")
            case "check":
                print(check(options.file))
            case "balance":
                return 0 if balance(options.files, options.fights, options.only) else 1
    except SiteError as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:  # as when `head` has read enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting flushes again
        return 1
    except OSError as error:
        print(f"{error.filename or 'tankards'}: {error.strerror}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 0 if options.command == "serve" else 130
    return 0


def _named_brokers(named: list[Broker | None] | None) -> Sequence[Broker] | None:
    """The brokers that `--broker` gave, or None if it was not used."""
    if named is None:
        return None
    if None in named and any(named):
        raise SiteError("--broker none cannot be used together with a broker's address.")
    return distinct(filter(None, named))


def _serve(port: int, lan: bool, campaigns: Path | None, brokers: Sequence[Broker] | None) -> None:
    try:
        server = SiteServer(("0.0.0.0" if lan else "127.0.0.1", port), {})
    except OSError as error:
        raise SiteError(
            f"Cannot serve on port {port}: {error.strerror}. Choose another with --port."
        ) from error
    with server, ExitStack() as running:
        print("Building the site. The first build downloads and compiles Python.", flush=True)
        if brokers is None:
            server.broker_port = _start_broker(running)
            brokers = [EMBEDDED] if server.broker_port else []
        port = server.server_port
        lan_address = f"http://{lan_host()}:{port}/" if lan else ""
        server.files = build_site(
            campaigns, brokers=brokers, page_from_network=True, lan_address=lan_address
        )
        print(f"Serving at http://127.0.0.1:{port}/ (Ctrl+C stops)", flush=True)
        if lan:
            addresses = dict.fromkeys([lan_address, f"http://{local_name()}:{port}/"])
            print(f"On this network: {' or '.join(addresses)}", flush=True)
        server.serve_forever()


def _start_broker(running: ExitStack) -> int | None:
    """The embedded broker's port. If it cannot start, the rest of the app is still served."""
    modules = node_modules()
    try:
        return running.enter_context(embedded_broker(modules))
    except SiteError as error:
        print(f"{error} The site is served without a live table.", file=sys.stderr)
        return None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tankards", description="Tankards & Tricks")
    commands = parser.add_subparsers(dest="command", required=True)

    serve = commands.add_parser("serve", help="build the site and serve it on this computer")
    serve.add_argument("--port", type=_port, default=8000, metavar="N", help="default: 8000")
    serve.add_argument("--lan", action="store_true", help="serve the local network too")

    build = commands.add_parser("build", help="write the site into a folder")
    build.add_argument("folder", type=Path, metavar="DIR")
    build.add_argument(
        "--upload-page",
        type=_web_address,
        metavar="URL",
        default="",
        help="the page at which a GM adds a campaign file, for the Publish dialog to link to",
    )

    for command in (serve, build):
        command.add_argument(
            "--campaigns",
            type=_folder,
            metavar="DIR",
            help="host the .toml files in this folder, not those in static/campaigns",
        )
    for command, usual in ((serve, "the built-in one"), (build, "those in static/brokers.txt")):
        command.add_argument(
            "--broker",
            type=_broker,
            action="append",
            metavar="URL",
            help=f"use this MQTT broker for the live table, not {usual}; "
            "repeat it for several, or give 'none' for no live table",
        )

    checker = commands.add_parser("check", help="say what a campaign file holds, or what is wrong")
    checker.add_argument("file", type=Path, metavar="FILE")

    balancer = commands.add_parser(
        "balance", help="play a campaign's encounters many times, and rank its Tricks"
    )
    balancer.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="default: the starter campaigns"
    )
    balancer.add_argument(
        "--fights", type=_fights, default=400, metavar="N", help="for each encounter; default: 400"
    )
    balancer.add_argument("--only", choices=("encounters", "tricks"), help="make one table only")
    return parser


def _fights(text: str) -> int:
    if not text.isdecimal() or not 2 <= int(text) <= MOST_FIGHTS:
        raise argparse.ArgumentTypeError(f"{text} is not a number from 2 to {MOST_FIGHTS}")
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text} is not a number from 0 to 65535")
    return int(text)


def _web_address(text: str) -> str:
    if text and not text.startswith("https://"):
        raise argparse.ArgumentTypeError(f"{text} does not begin with https://")
    return quote(text, safe=":/%?=&")  # a branch's name can hold a # or a <


def _broker(text: str) -> Broker | None:
    try:
        return None if text == "none" else parse_broker(text)
    except SiteError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a folder")
    return Path(text)
