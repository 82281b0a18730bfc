"""How close two gains must be for diff to call them tied."""

import pytest


def two_rivals(file, first, second):
    """37 rows of p and 53 of q. Each attribute is x in so many (p, q) rows, and y in the rest."""
    rows = [
        f"{'x' if row < first[c] else 'y'},{'x' if row < second[c] else 'y'},{'pq'[c]}\n"
        for c, size in enumerate((37, 53))
        for row in range(size)
    ]
    header = "@relation r\n@attribute a {x,y}\n@attribute b {x,y}\n@attribute c {p,q}\n@data\n"
    return file("t.arff", header + "".join(rows))


@pytest.mark.parametrize("p", range(1, 9))
def test_gains_that_differ_only_by_rounding_are_tied(cli, file, p):
    train = two_rivals(file, (p, 40), (37 - p, 13))
    trees = ["a = x: q\na = y: p\n", "b = x: p\nb = y: q\n"]
    for tree in trees:
        ran = cli("diff", file("a.txt", tree), "-t", train, "--max-depth", 1, "--accept-ties")
        assert ran.status == 0, ran


def test_a_gain_that_is_barely_lower_is_no_tie(cli, file):
    # The gains are 1e-06 bits apart.
    train = two_rivals(file, (3, 13), (0, 4))
    ran = cli("diff", file("a.txt", "b = x: p\nb = y: q\n"), "-t", train, "--accept-ties")
    assert ran.status == 1
    assert "worse split: b gains" in ran.out
