"""The self-signed certificate behind the HTTPS address. It is no authority, and signs no other."""

import ssl
import tempfile
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

FILE_NAME = "https.pem"
LIFETIME = timedelta(days=365)  # Apple refuses one that lasts much longer
MARGIN = timedelta(days=7)  # for a phone's wrong clock, and a server left running


def kept_certificate(home: Path, addresses: Iterable[str]) -> ssl.SSLContext:
    """The certificate in `home`, made anew if it is missing, spoilt, old or lacks an address."""
    file = home / FILE_NAME
    names = {x509.IPAddress(ip_address(address)) for address in addresses}
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    if not _serves(file, names):
        _write_privately(file, _self_signed(names))
    context.load_cert_chain(file)
    return context


def _serves(file: Path, names: set[x509.IPAddress]) -> bool:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(file)
        certificate = x509.load_pem_x509_certificate(file.read_bytes())
        covered = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName)
    except (OSError, ValueError, x509.ExtensionNotFound):
        return False
    first, last = certificate.not_valid_before_utc, certificate.not_valid_after_utc
    return first < datetime.now(UTC) < last - MARGIN and names <= set(covered.value)


def _self_signed(names: set[x509.IPAddress]) -> bytes:
    """A new key and its certificate, in PEM."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "lootlens")])
    start = datetime.now(UTC) - MARGIN
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem)


def _write_privately(file: Path, content: bytes) -> None:
    """Whole or not at all, and never readable by another user."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.touch(mode=0o600)
        draft.write_bytes(content)
        draft.replace(file)
