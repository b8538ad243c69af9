import os
import socket
import sys
from types import SimpleNamespace

import pytest

from bayes_core import launcher


@pytest.fixture
def launch(monkeypatch):
    """Runs the command on a made-up network, and returns what Streamlit would be started with."""

    def run(*arguments, **interfaces):
        entries = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in interfaces.items()}
        monkeypatch.setattr(launcher.psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(launcher.psutil, "net_if_stats", lambda: dict.fromkeys(entries, SimpleNamespace(isup=True)))
        monkeypatch.setattr(launcher.runpy, "run_module", lambda *_, **__: None)
        monkeypatch.setattr(os, "environ", {})
        monkeypatch.setattr(sys, "argv", ["bayes-lab", *arguments])
        launcher.main()
        return sys.argv[3:]

    return run


def test_other_flags_are_passed_on_and_nothing_else_is_set(launch):
    assert launch("--server.port", "9000") == ["--server.port", "9000"]
    assert os.environ == {}


def test_share_advertises_the_real_interface(launch):
    flags = launch("--share", lo="127.0.0.1", docker0="198.51.100.1", wlan0="192.0.2.7")
    assert flags == ["--server.address", "0.0.0.0", "--browser.serverAddress", "192.0.2.7"]
    assert launch("--share", "lab.example")[-1] == "lab.example"


def test_share_without_a_network_says_so(launch):
    with pytest.raises(SystemExit, match="no network"):
        launch("--share", lo="127.0.0.1")


def test_model(launch):
    launch("--model")
    assert os.environ == {"BAYES_LAB_MODEL": launcher.DEFAULT_MODEL}
