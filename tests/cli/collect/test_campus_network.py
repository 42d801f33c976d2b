import socket

import pytest
import trustme

from tests.support.server import Reply, Server

ID = "2101.00001"


@pytest.fixture
def secure(clock, tmp_path):
    """The variables for an arXiv on https, and the certificate of the authority that signed it."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(bundle := tmp_path / "campus.pem")
    running = Server(clock, authority.issue_cert("127.0.0.1"))
    running.add(ID)
    yield {"PAPERREAD_ARXIV_API_URL": f"{running.url}/api/query"}, str(bundle)
    running.stop()


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
def test_a_named_authority_is_trusted_and_no_other(paperread, secure, variable):
    env, bundle = secure
    assert "SSL_CERT_FILE" in paperread("cite", ID, env=env, code=1).error
    assert "Sparse Widgets" in paperread("cite", ID, env=env | {variable: bundle}).out


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
def test_a_missing_bundle_is_named(paperread, secure, variable):
    error = paperread("cite", ID, env=secure[0] | {variable: "gone.pem"}, code=1).error
    assert variable in error and "gone.pem" in error


def through(proxy):
    return {"http_proxy": proxy, "no_proxy": "", "NO_PROXY": ""}


def test_a_proxy_that_wants_a_password_is_named(paperread, server):
    server.script["api"] = [Reply(407)]
    error = paperread("cite", ID, env=through(server.url), code=1).error
    assert "proxy" in error and "407" in error


def test_a_socks_proxy_is_named(paperread):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        proxy = f"socks5://127.0.0.1:{unused.getsockname()[1]}"
        assert "SOCKS" in paperread("cite", ID, env=through(proxy), code=1).error
