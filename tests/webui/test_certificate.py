import os
from datetime import timedelta

import pytest
from cryptography import x509

from webui import certificate


def kept(home, *addresses):
    certificate.kept_certificate(home, addresses)
    return x509.load_pem_x509_certificate((home / certificate.FILE_NAME).read_bytes())


def extension(made, kind):
    return made.extensions.get_extension_for_class(kind).value


def test_it_is_kept_until_there_is_a_new_address(home):
    first = kept(home, "127.0.0.1", "192.168.1.20")
    assert kept(home, "192.168.1.20", "127.0.0.1") == kept(home, "127.0.0.1") == first
    moved = kept(home, "::1", "10.0.0.7")
    names = extension(moved, x509.SubjectAlternativeName)
    assert {str(name.value) for name in names} == {"::1", "10.0.0.7"}
    assert moved.serial_number != first.serial_number
    assert [file.name for file in home.iterdir()] == [certificate.FILE_NAME]


def test_it_meets_apples_terms_and_is_no_authority(home):
    made = kept(home, "192.168.1.20")
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=398)
    assert x509.ExtendedKeyUsageOID.SERVER_AUTH in extension(made, x509.ExtendedKeyUsage)
    assert not extension(made, x509.BasicConstraints).ca


@pytest.mark.skipif(os.name != "posix", reason="Windows goes by the folder's own permissions")
def test_only_the_user_can_read_its_key(home):
    home.mkdir()
    (home / certificate.FILE_NAME).touch(mode=0o644)
    kept(home, "192.168.1.20")
    assert (home / certificate.FILE_NAME).stat().st_mode & 0o777 == 0o600


def test_one_near_its_end_is_replaced(home, monkeypatch):
    with monkeypatch.context() as last_year:
        last_year.setattr(certificate, "LIFETIME", certificate.MARGIN + timedelta(days=1))
        old = kept(home, "192.168.1.20")
    assert kept(home, "192.168.1.20").not_valid_after_utc > old.not_valid_after_utc


@pytest.mark.parametrize("part", [slice(0), slice(-100), slice(100, None)])
def test_a_spoilt_one_is_replaced(home, part):
    first = kept(home, "192.168.1.20")
    file = home / certificate.FILE_NAME
    file.write_bytes(file.read_bytes()[part])
    assert kept(home, "192.168.1.20") != first
