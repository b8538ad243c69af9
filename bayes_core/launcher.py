"""The `bayes-lab` command."""

import argparse
import os
import runpy
import socket
import sys
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path

import psutil

from bayes_core.llm import DEFAULT_MODEL

_PACKAGE = Path(__file__).parent
_VIRTUAL_INTERFACES = (
    "br-",
    "bridge",
    "docker",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "veth",
    "virbr",
    "virtualbox",
    "vm",
    "wg",
)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="bayes-lab",
        allow_abbrev=False,
        description="Start Bayes Lab, interactive lessons on Bayes' formula, at http://127.0.0.1:8501.",
        epilog="Other options go to `streamlit run`, for example --server.port 8600 or --server.headless true.",
    )
    parser.add_argument(
        "--share",
        nargs="?",
        const="",
        metavar="HOST",
        help="let phones on the local network join, at this machine's address or at HOST",
    )
    parser.add_argument(
        "--model",
        nargs="?",
        const=DEFAULT_MODEL,
        metavar="NAME",
        help=f"add a real language model to the next-word lesson: a folder, or a name to download ({DEFAULT_MODEL})",
    )
    options, passed_on = parser.parse_known_args()
    if options.model:
        os.environ["BAYES_LAB_MODEL"] = options.model
    installed = _PACKAGE / "_app" / "app.py"
    app = installed if installed.exists() else _PACKAGE.parent / "app.py"
    sharing = () if options.share is None else _share(options.share or _local_network_address())
    sys.argv[1:] = ["run", str(app), *sharing, *passed_on]
    runpy.run_module("streamlit", run_name="__main__")


def _share(host: str) -> Sequence[str]:
    print("Sharing with the local network. Phones on it can open the URL below.", flush=True)
    # Naming the host also keeps Streamlit from asking a site on the internet for it.
    return "--server.address", "0.0.0.0", "--browser.serverAddress", host


def _local_network_address() -> str:
    """This machine's IPv4 address, on a real interface rather than a container's or a VPN's."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL_INTERFACES), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
        if not (ip_address(entry.address).is_loopback or ip_address(entry.address).is_link_local)
    ]
    if not found:
        sys.exit("bayes-lab: this machine is on no network, so phones could not join. Connect it, or drop --share.")
    return min(found, key=lambda candidate: candidate[0])[1]


if __name__ == "__main__":
    main()
