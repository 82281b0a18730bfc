"""Long columns are binned by other code than short ones."""


def test_a_value_on_a_cut_goes_to_the_lower_bin(cli, file):
    header = "@relation r\n@attribute x numeric\n@attribute c {p,q}\n@data\n"
    train = file("t.arff", header + "0,p\n1,p\n2,q\n" * 400)
    bins = "unsupervised.attribute.Discretize -B 2"
    out = cli("FilteredClassifier", "-t", train, "-no-cv", "-F", bins, "-W", "J48").out
    assert "x = '(-inf-1]': p (800.0)\nx = '(1-inf)': q (400.0)\n" in out
