import warnings
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import (
    GMM,
    HOSTILE,
    ORCHARD,
    RENTS,
    RESTAURANT,
    WEATHER,
    hostile_file,
    noisy_table,
    table,
)
from matplotlib import get_data_path
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.path import Path

import wekaid3
from wekaid3 import J48, IBk, Id3, Logistic
from wekaid3.pictures import fonts
from wekaid3.pictures.drawing import tree_figure
from wekaid3.pictures.regions import regions


def svg_texts(path):
    return {
        element.text for element in ElementTree.parse(path).iter() if element.tag.endswith("text")
    }


@pytest.mark.parametrize(
    ("ending", "start"),
    [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?xml"), ("dot", b"digraph")],
)
def test_file_types(cli, tmp_path, ending, start):
    assert cli("-t", WEATHER, "--draw", tmp_path / f"t.{ending}").status == 0
    assert (tmp_path / f"t.{ending}").read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("learner", "data"),
    [(Id3(), RESTAURANT), (J48(), ORCHARD), (Id3(), RENTS), (Id3(), noisy_table(0, sizes=(2, 99)))],
)
def test_no_labels_overlap(learner, data):
    figure = tree_figure(learner.fit(data).tree)
    renderer = FigureCanvasAgg(figure).get_renderer()
    frames = [text.get_window_extent(renderer) for text in figure.axes[0].texts]
    assert len(frames) > 10
    assert not any(one.overlaps(other) for one, other in combinations(frames, 2))
    assert all(
        figure.bbox.contains(*frame.min) and figure.bbox.contains(*frame.max) for frame in frames
    )


def test_a_cut_tree_says_what_is_hidden(cli, tmp_path):
    cli("-t", WEATHER, "--draw", tmp_path / "t.svg", "--draw-depth", 1)
    texts = svg_texts(tmp_path / "t.svg")
    assert {"outlook", "yes: 9", "no: 5", "+ 1 test"} <= texts
    assert "humidity" not in texts


def test_labels_stay_text(cli, tmp_path):
    path = hostile_file(tmp_path)
    for ending in ("svg", "dot"):
        cli("-t", path, "--draw", tmp_path / f"t.{ending}")
    assert set(HOSTILE) <= svg_texts(tmp_path / "t.svg")
    assert all(
        part in (tmp_path / "t.dot").read_text()
        for part in (r'label="\""', r'label="a\\"', "&amp;amp;")
    )
    cli(
        "Logistic",
        "-t",
        hostile_file(tmp_path, numeric=True),
        "-no-cv",
        "--boundary",
        tmp_path / "b.svg",
    )
    assert {*HOSTILE[:6], "$x^$", "<y>"} <= svg_texts(tmp_path / "b.svg")


@pytest.mark.parametrize("learner", [J48(), Id3(numeric="threshold"), Logistic()])
def test_regions_are_exact(learner):
    data = noisy_table(0, 200, (), n_numeric=2)
    data = table(
        *data.columns[:2], np.digitize(data.columns[0] + data.columns[1] + data.y / 2, [0, 1])
    )
    model, points = learner.fit(data), np.random.default_rng(1).uniform(-2, 2, (300, 2))
    found = regions(model, data)
    inside = np.array([Path(corners).contains_points(points) for corners in found.corners])
    assert (inside.sum(axis=0) == 1).all()
    assert (
        found.values[inside.argmax(axis=0)].tolist()
        == model.predict_proba(table(*points.T, data.y[:1].repeat(300))).argmax(axis=1).tolist()
    )


def test_the_logistic_line_has_its_equation(cli, tmp_path):
    cli("Logistic", "-t", GMM, "--boundary", tmp_path / "b.svg")
    slope = Logistic().fit(GMM).predictor.coefficients[0, 1]
    assert any(
        f"{abs(slope):.4g}·x1" in text and text.endswith("= 0")
        for text in svg_texts(tmp_path / "b.svg")
    )


@pytest.mark.parametrize(
    "words", [["IBk"], ["VotedPerceptron"], ["ZeroR"], ["Id3"], ["FilteredClassifier"]]
)
def test_any_learner_has_a_boundary(cli, tmp_path, words):
    cli(*words, "-t", GMM, "-no-cv", "--boundary", tmp_path / "b.svg")
    assert {"x1", "x2", "neg", "pos"} <= svg_texts(tmp_path / "b.svg")


def test_pictures_that_cannot_be_drawn(cli, tmp_path):
    assert "two numeric" in cli("-t", WEATHER, "--boundary", tmp_path / "b.png").err
    assert "needs a tree" in cli("IBk", "-t", WEATHER, "--draw", tmp_path / "t.png").err
    assert "must end in" in cli("-t", WEATHER, "--draw", tmp_path / "t.gif").err
    assert not list(tmp_path.iterdir())


def test_a_notebook_gets_a_picture_of_a_tree():
    assert "<svg" in wekaid3.Id3().fit(WEATHER)._repr_svg_()
    assert IBk().fit(WEATHER)._repr_svg_() is None


def test_counts_are_named(tmp_path):
    Id3(max_depth=0).fit(table(np.zeros(9, int), np.array([0, 1, 1, 1, 2, 3, 3, 4, 1]))).draw(
        tmp_path / "t.dot"
    )
    assert r'"v1\nv1: 4\nv3: 2\n3 others: 3"' in (tmp_path / "t.dot").read_text()


@pytest.mark.parametrize("ending", ["png", "pdf"])
def test_another_font_gives_the_letters_that_ours_lacks(caplog, monkeypatch, tmp_path, ending):
    def drawn(label, installed):
        monkeypatch.setattr(fonts, "_installed", lambda: installed)
        data = wekaid3.read(WEATHER)
        target = data.target._replace(labels=(label, "no"))
        model = Id3(max_depth=0).fit(replace(data, attributes=(*data.attributes[:-1], target)))
        with warnings.catch_warnings(record=True) as said:
            warnings.simplefilter("always")
            model.draw(path := tmp_path / f"t.{ending}")
        return path.read_bytes(), [str(each.message) for each in said]

    # Of the fonts that come with matplotlib, only STIX has this kana.
    without, said = drawn("の", [str(WEATHER)])
    assert len(said) == 1
    assert "no installed font has all the letters of 'の'" in said[0]
    with_font, said = drawn("の", [f"{get_data_path()}/fonts/ttf/STIXGeneral.ttf"])
    assert (said, caplog.messages, with_font != without) == ([], [], True)


def test_a_boundary_takes_any_two_numeric_attributes(cli, tmp_path):
    words = ["J48", "-t", ORCHARD, "-no-cv", "--boundary", tmp_path / "b.svg"]
    assert "--use chooses two of 'picked', 'rain', 'girth'" in cli(*words).err
    assert cli(*words, "--use", "rain,girth").status == 0
    assert {"rain", "girth", "poor"} <= svg_texts(tmp_path / "b.svg")
