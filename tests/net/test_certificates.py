import sys
from pathlib import Path

import certifi
import pytest

from verify_refs.net.certificates import trusted_certificates

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems are asked through truststore")
END = "-----END CERTIFICATE-----\n"


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "bundle.pem"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    return tmp_path


def one_certificate():
    return Path(certifi.where()).read_text(encoding="utf-8").partition(END)[0] + END


def test_a_system_with_no_certificates_uses_the_bundled_ones(store):
    assert len(trusted_certificates().get_ca_certs()) > 50


@pytest.mark.parametrize(("name", "loaded"), [("bundle.pem", 1), ("0a1b2c3d.0", 0)])
def test_a_system_with_certificates_of_its_own_trusts_no_others(store, name, loaded):
    (store / name).write_text(one_certificate(), encoding="utf-8")
    assert len(trusted_certificates().get_ca_certs()) == loaded
