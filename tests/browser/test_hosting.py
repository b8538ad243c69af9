"""The app as it is deployed: installed from a wheel, and behind nginx with the documented configuration."""

import shutil
import subprocess
import sys
import zipfile

import psutil
from playwright.sync_api import expect

from benchmarks import harness
from pages.shared.sharing import qr_code
from tests.browser.conftest import require
from tests.browser.test_poll import open_poll, vote

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""
OPENS = """(url) => new Promise((tell) =>
    Object.assign(new WebSocket(url), { onopen: () => tell(true), onerror: () => tell(false) }))"""


def test_the_wheel_runs_away_from_the_checkout(visit, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=harness.ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
    assert [folder.name for folder in site.iterdir() if folder.suffix != ".dist-info"] == ["bayes_core"]
    script = "import bayes_core.launcher as command; assert 'site' in command.__file__; command.main()"
    with harness.serve([sys.executable, "-c", script], folder=site) as server:
        expect(visit("baskets", base=server.url).locator(".bl-stage .main-svg").first).to_be_visible()
        sockets = psutil.Process(server.pid).net_connections()
        assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}


def test_behind_nginx_under_a_sub_path(visit, tmp_path):
    nginx, port = require(shutil.which("nginx"), "nginx"), harness.free_port()
    with harness.serve([*harness.APP, "--server.baseUrlPath", "bayes"]) as server:
        location = (harness.ROOT / "docs/nginx.conf").read_text().replace("8501", str(server.port))
        (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, location=location))
        with harness.listening([nginx, "-p", str(tmp_path), "-c", "nginx.conf"], port):
            public = f"http://127.0.0.1:{port}/bayes"
            page = visit("", base=public)
            page.get_by_role("link", name="Start with the medical test").click()
            expect(page.locator(".bl-stage .main-svg").first).to_be_visible()
            assert page.evaluate(OPENS, f"{public.replace('http', 'ws')}/live")
            page.get_by_role("switch", name="Lecture").click()
            expect(page.locator(".bl-invitation a")).to_contain_text(f"{public}/medical-test?prevalence=0.001")
            ballot = open_poll(page)
            assert page.locator(".bl-qr path").last.get_attribute("d") in qr_code(f"{public}/{ballot}")
            vote(visit(ballot, base=public), "50%")
            expect(page.get_by_text("guessed so far")).to_have_text("1 guessed so far")
