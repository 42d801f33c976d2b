import pytest

from paperread.model.links import page_of_pdf
from paperread.services.reach import PrivateAddressError, Reach, is_public

PUBLIC = "93.184.216.34"  # only compared, and never connected to


@pytest.mark.parametrize(
    "address",
    ["127.0.0.1", "10.0.0.1", "100.64.0.1", "::1", "fe80::1", "::ffff:10.0.0.1", "64:ff9b::a00:1"],
)
def test_private_addresses(address):
    assert not is_public(address)


def test_a_name_that_was_public_may_not_turn_private():
    reach = Reach("http://papers.example/a")
    reach.check_connection("papers.example", 80, PUBLIC)
    with pytest.raises(PrivateAddressError):
        reach.check_connection("papers.example", 80, "127.0.0.1")


def test_the_users_own_site_may_go_on_to_https_and_to_no_other_port():
    reach = Reach("http://papers.example/a")
    for port in (80, 443):
        reach.check_connection("papers.example", port, "10.0.0.1")
    with pytest.raises(PrivateAddressError):
        reach.check_connection("papers.example", 8080, "10.0.0.1")


def test_pmlr_keeps_its_newer_pdfs_at_github():
    pdf = "https://raw.githubusercontent.com/mlresearch/v235/main/assets/a-b24a/a-b24a.pdf"
    assert page_of_pdf(pdf) == "https://proceedings.mlr.press/v235/a-b24a.html"
