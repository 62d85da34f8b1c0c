from pathlib import Path

import certifi
import pytest


@pytest.fixture(autouse=True)
def one_trusted_certificate(tmp_path, monkeypatch):
    """Every run builds four HTTP clients, and loading all certificates for each is slow."""
    end = "-----END CERTIFICATE-----\n"
    (tmp_path / "one.pem").write_text(Path(certifi.where()).read_text().partition(end)[0] + end)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "one.pem"))
