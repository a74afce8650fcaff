"""Whose certificates a connection trusts."""

import ssl
import sys
from pathlib import Path


def trusted_certificates() -> ssl.SSLContext:
    """The system's trusted certificates, or certifi's where a container has none."""
    if sys.platform != "linux":
        import truststore

        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    system = ssl.create_default_context()
    folder = ssl.get_default_verify_paths().capath
    # OpenSSL reads a folder's certificates only when it needs them, and only those named by their hash.
    if system.cert_store_stats()["x509"] or (folder and any(Path(folder).glob("*.0"))):
        return system
    import certifi

    return ssl.create_default_context(cafile=certifi.where())
