import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from browsing import Tab, start_chromium
from helpers import (
    GMM,
    GMM_TEST,
    HOSTILE,
    NUMERIC_WEATHER,
    ORCHARD,
    RENTS,
    RESTAURANT,
    WEATHER,
    WEIGHTED,
    arff,
    hostile_file,
    noisy_table,
    table,
    values,
)

import wekaid3
from wekaid3 import J48, DecisionStump, FilteredClassifier, Id3, RandomTree, REPTree
from wekaid3.api.models import matched
from wekaid3.pictures import page_nodes
from wekaid3.pictures.page import Remark, marked_page

NOISY = noisy_table(8, 900, (2, 2, 2, 3, 2, 2), 1)


@pytest.fixture(scope="module")
def browser():
    with start_chromium() as started:
        yield started


@pytest.fixture
def tab(browser, tmp_path):
    def opened(learner=None, source=None, depth=None, **screen):
        if learner:
            learner.fit(source).draw(tmp_path / "t.html", depth)
        return Tab(browser, tmp_path / "t.html", **screen)

    yield opened
    # Errors of the script land here, and so would any request, since the page's policy refuses it.
    assert not browser.get_log("browser")


def behind(filters):
    return FilteredClassifier(filter=wekaid3.MultiFilter(filters=filters), learner=RandomTree())


def payload(path):
    return json.loads(re.search(r'application/json">(.*?)</script>', path.read_text())[1])


@pytest.mark.parametrize(
    ("learner", "path"),
    [
        (Id3(), ORCHARD),
        (Id3(numeric="threshold", empty_leaf="majority", simplify=True), ORCHARD),
        (Id3(), RENTS),
        (Id3(), RESTAURANT),
        (J48(unpruned=True), WEIGHTED),
        (J48(binary=True, laplace=True, weka="3.6"), WEIGHTED),
        (J48(reduced_error=True), ORCHARD),
        (FilteredClassifier(), WEIGHTED),
        (DecisionStump(), WEIGHTED),
        (DecisionStump(), RENTS),
        (REPTree(unpruned=True, initial_count=1), WEIGHTED),
        (REPTree(), RENTS),
        (RandomTree(allow_unclassified=True), ORCHARD),
        (RandomTree(folds=3), RENTS),
        (behind(["Normalize -S -2", "unsupervised.attribute.NominalToBinary"]), ORCHARD),
        (behind(["Standardize", "supervised.attribute.NominalToBinary -N"]), RENTS),
        (behind(["NumericToNominal -R 1"]), RENTS),
    ],
)
def test_the_page_answers_as_the_model_does(tab, tmp_path, learner, path):
    data, draw = wekaid3.read(path), np.random.default_rng(0)
    model = learner.fit(data)
    names = [attribute.name for attribute in data.attributes]
    # Mixed columns, gaps, new labels, and numbers that lie on a threshold.
    mixed = values(replace(data, columns=tuple(map(draw.permutation, data.columns))))
    rows = [dict(zip(names, row)) for row in values(data) + mixed]
    rows += [{n: None if draw.random() < 0.4 else v for n, v in row.items()} for row in rows]
    rows += [row | {names[index]: "new"} for index in data.nominal_inputs for row in rows[:9]]
    for node in (model.tree.kind > 1).nonzero()[0][:20]:
        tested = model.tree.header.attributes[model.tree.attribute[node]].name
        rows += [row | {tested: model.tree.threshold[node]} for row in rows[:9]]
    model.draw(tmp_path / "t.html", test=matched(model, rows, keeps_class=True))
    script = """return JSON.parse(arguments[0]).map(row => {
        const {answer, distribution} = predict(page.form.fields.map(field => row[field.name]));
        return JSON.stringify([answer, distribution]) })"""
    answers, distributions = zip(*map(json.loads, tab().run(script, json.dumps(rows))))
    assert list(answers) == model.predict(rows).tolist()
    assert list(distributions) == model.predict_proba(rows).tolist()


def test_a_click_shows_the_rule_the_counts_and_the_gains(tab):
    opened = tab(Id3(), RESTAURANT)
    opened.click("#node-3 > text")
    assert opened.text(".rule") == "If patrons = full then test type"
    assert "yes 2 33.3% no 4 66.7%" in opened.text("#details")
    rows = opened.texts("#scores tr")[1:]
    assert len(rows) == 10
    assert [row for row in rows if "tie" in row] == [
        f"{name}tie0.2516" for name in ("hungry", "price", "reservation", "typechosen", "estimate")
    ]
    assert rows[-1] == "patronsthe same value in all these rows"


def test_a_gain_that_its_charge_outweighs_is_shown(tab):
    assert "choosing a threshold (0.1518 before it)" in tab(J48(), NUMERIC_WEATHER).text("#scores")


def test_dates_are_shown_as_dates(tab):
    header = '@relation r\n@attribute day date "yyyy-MM-dd"\n@attribute c {p,q}\n@data\n'
    opened = tab(DecisionStump(), arff(header + "2024-03-01,p\n2024-03-03,q\n"))
    assert opened.texts("#scores tr")[1].startswith("day ≤\xa02024-03-02chosen")
    opened.press("RIGHT")
    assert opened.text(".rule") == "If day <= 2024-03-02 then c = p"


def test_a_filter_that_the_script_lacks_is_left_to_the_reader(tab):
    header = "@relation r\n@attribute s string\n@attribute c {p,q}\n@data\n"
    opened = tab(behind(["StringToNominal -R 1"]), arff(header + "x,p\ny,q\n"))
    opened.click("#try-tab")
    opened.choose("#fields select", "y")
    assert "after its filter" in opened.text("#try")
    assert opened.text("#answer h2") == "c = q"


def test_branches_show_rows_and_class(tab):
    script = """return [...document.querySelectorAll("[aria-hidden] path")].map(path =>
        [Number(path.getAttribute("stroke-width")), path.getAttribute("stroke")])"""
    widths, colours = zip(*tab(Id3(max_depth=1), WEATHER).run(script))
    assert np.array(widths) / sum(widths) == pytest.approx([5 / 14, 4 / 14, 5 / 14])
    assert colours[0] != colours[1] == colours[2]


def test_folding_and_the_keyboard(tab):
    opened = tab(Id3(), WEATHER, depth=1)
    assert opened.titles() == ["outlook", "humidity", "yes", "windy"]
    opened.click("#node-1 [data-fold] path")
    assert opened.titles() == ["outlook", "humidity", "no", "yes", "yes", "windy"]
    opened.press("ENTER", "DOWN", "DOWN", "RIGHT")
    assert opened.titles() == ["outlook", "humidity", "yes", "windy", "no", "yes"]
    assert opened.text(".rule") == "If outlook = rainy and windy = TRUE then play = no"
    opened.click("#fold")
    assert len(opened.titles()) == 4
    opened.click("#unfold")
    assert len(opened.titles()) == 8


def test_panning_zooming_and_fitting(tab):
    from selenium.webdriver import ActionChains

    opened = tab(Id3(), WEATHER)
    before = opened.box("#node-0")
    ActionChains(opened.browser, 0).drag_and_drop_by_offset(opened.find("#tree"), 60, 30).perform()
    assert opened.box("#node-0")["x"] == pytest.approx(before["x"] + 60, abs=1)
    opened.press("+")
    assert opened.box("#node-0")["width"] == pytest.approx(1.4 * before["width"], rel=0.02)
    opened.press("0")
    assert opened.box("#node-0") == before


def test_search_finds_names_and_labels_in_folded_parts(tab):
    opened = tab(Id3(), RESTAURANT, depth=0)
    opened.find("#search").send_keys("BURG")
    assert opened.text(".rule") == "If patrons = full and type = burger then test alternate"
    opened.find("#search").clear()
    opened.find("#search").send_keys("fri\n")
    assert opened.text("#next").startswith("1 of 1")
    assert opened.text(".rule").endswith("test friday")


def test_filling_in_a_row(tab):
    opened = tab(J48(), NUMERIC_WEATHER)
    opened.click("#try-tab")
    opened.choose("#fields select", "sunny")
    assert "yes 40.0% no 60.0% Unknown values divide the row among 2" in opened.text("#answer")
    opened.find("#fields input").send_keys("75")
    assert opened.text("#answer .rule") == "If outlook = sunny and humidity <= 75 then play = yes"
    assert len(opened.texts("[data-node]:not([opacity])")) == 3
    opened.find("#fields input").send_keys("x")
    assert opened.text("#answer") == "humidity takes a number, such as 12.5."


def test_each_misclassified_row_gets_the_models_answer(tab):
    data, learner = wekaid3.read(ORCHARD), J48(min_leaf=8)
    answers, opened = learner.fit(data).predict(data), tab(learner, data)
    rows = [(n, a, row[-1]) for n, (a, row) in enumerate(zip(answers, values(data)), 1)]
    wrong = [(n, answer, actual) for n, answer, actual in rows if actual not in (None, answer)]
    script = """return page.form.rows.map((row, index) => { const picker = byId("wrong");
        picker.value = index; picker.dispatchEvent(new Event("change"));
        return [picker.selectedOptions[0].text, byId("answer").firstChild.textContent] })"""
    name = data.target.name
    assert opened.run(script) == [[f"Row {n}, really {c}", f"{name} = {a}"] for n, a, c in wrong]
    assert len(wrong) > 10


def test_the_page_holds_only_the_rows_that_it_offers(tmp_path):
    model, path = Id3(max_depth=1).fit(NOISY), tmp_path / "t.html"
    model.draw(path)
    rows = payload(path)["form"]["rows"]
    wrong = (model.predict_proba(NOISY).argmax(axis=1) != NOISY.y).nonzero()[0] + 1
    assert [row["number"] for row in rows] == wrong[:50].tolist()
    assert {len(row["values"]) for row in rows} == {1}
    model.draw(path, test=NOISY.take(wrong[-2:] - 1))
    assert [row["number"] for row in payload(path)["form"]["rows"]] == [1, 2]


def test_a_loaded_model_has_a_page_without_rows(tab, tmp_path):
    J48().fit(WEATHER).save(tmp_path / "m")
    wekaid3.load(tmp_path / "m").draw(tmp_path / "t.html")
    opened = tab()
    assert len(opened.titles()) == 8
    assert "with its training rows to see the gains" in opened.text("#details")
    assert not payload(tmp_path / "t.html")["form"]["rows"]


def test_j48_shows_what_was_cut(tab):
    data = table(np.array([0] * 6 + [1] * 9 + [2]), np.array([0] * 15 + [1]))
    opened = tab(J48(), data)
    assert opened.titles() == ["v0"]
    assert "1 test cut here" in opened.text("#details")
    assert "1.2378 + 1.2848 + 0.7500 = 3.2726" in opened.text("#details")
    opened.click("#show-cut")
    assert opened.titles() == ["a0", "v0", "v0", "v1"]
    opened.click("#node-3 > text")
    opened.click("#show-cut")
    assert opened.titles() == ["v0"]


@pytest.mark.parametrize("learner", [J48(), J48(reduced_error=True), Id3(simplify=True)])
def test_every_node_can_be_shown_in_both_views(tab, learner):
    script = """return finished.map(node => { select(node);
        if (grown) { showCut(true); showCut(false) }
        return [state.selected === node, node.nCut ?? 0] })"""
    source = NOISY.take(slice(200))
    opened = tab(learner, source)
    returned, cuts = zip(*opened.run(script))
    assert all(returned)
    assert (f"Pruning cut {sum(cuts)} tests" in opened.text("#summary")) == (learner.name == "J48")


def test_faults_are_marked_explained_and_listed(tab, tmp_path):
    model = Id3().fit(WEATHER)
    remarks = {1: [Remark("A tie.", False)], 6: [Remark("<b>Wrong</b> class.")]}
    page = marked_page(model.tree, "a.txt", remarks, "Wrong", None)
    (tmp_path / "t.html").write_text(page, "utf-8")
    opened = tab()
    assert opened.texts("#marked li") == [
        "1Fault: outlook = rainy and windy = TRUE",
        "2Note: outlook = sunny",
    ]
    assert opened.text(".remark.fault") == "<b>Wrong</b> class."
    assert len(opened.texts("rect[stroke-width='2.5']")) == 1
    opened.click("#marked li:last-child button")
    assert opened.text(".remark") == "A tie."
    assert "Draw the tree" not in opened.text("#details")


def test_a_graded_tree_shows_the_gains_down_its_own_branches(tab, file, tmp_path):
    text = file("a.txt", "windy = TRUE: no\nwindy = FALSE: yes\n")
    wekaid3.diff(text, WEATHER, draw=tmp_path / "t.html")
    opened = tab()
    assert "outlook 0.2467" in opened.text("#scores")
    assert "windychosen 0.0481" in opened.text("#scores")
    opened.click("#marked li:nth-child(2) button")
    assert "outlook 0.6667" in opened.text("#scores")


def test_labels_stay_text_on_the_page_and_in_its_picture(tab, tmp_path):
    data = wekaid3.read(hostile_file(tmp_path))
    labels = (*HOSTILE[:5], "</script><!--", "__proto__", "<=$title", "a\x01b")
    attributes = tuple(attribute._replace(labels=labels) for attribute in data.attributes)
    opened = tab(Id3(), replace(data, attributes=attributes, relation="</title><i>"))
    assert opened.text("h1") == opened.browser.title == "</title><i>: Id3"
    assert opened.texts("#legend li") == ["$y$ <i>", *labels]
    assert opened.run("return arguments[0].map(v => predict([v]).answer)", labels) == list(labels)
    catch = """HTMLAnchorElement.prototype.click = function () { window.name = this.download };
        URL.createObjectURL = blob => { window.saved = blob }"""
    opened.run(catch)
    opened.click("#save")
    picture = ElementTree.fromstring(opened.run("return window.saved.text()"))
    texts = [element.text for element in picture.iter("{http://www.w3.org/2000/svg}text")]
    assert [texts.count(label) for label in (*labels[:-1], "a b")] == [3] * len(labels)
    assert opened.run("return window.name") == "tree.svg"


def test_a_large_tree_draws_only_what_is_near_and_fits_a_phone(tab):
    opened = tab(Id3(), noisy_table(0, 6_000, (4,) * 9), width=360, height=700)
    assert opened.run("return finished.length") > 5_000
    assert opened.run("return document.documentElement.scrollWidth") == 360
    opened.click("#unfold")
    whole, board = opened.box("#tree > g"), opened.box("#tree")
    assert board["top"] < whole["top"] < whole["bottom"] < board["bottom"]
    assert whole["width"] > board["width"] / 2
    opened.click("#tree")
    assert 0 < len(opened.titles()) < 200


def test_deep_levels_of_a_huge_tree_go_without_gains(tab, monkeypatch):
    monkeypatch.setattr(page_nodes, "MOST_GAINS", 5)
    opened = tab(Id3(), WEATHER)
    assert opened.texts("#scores")
    opened.press("RIGHT")
    assert "too large to hold gains" in opened.text("#details")


def test_a_wide_table_shows_its_best_gains_first(tab):
    classes = np.array([0, 0, 1, 1])
    opened = tab(Id3(), table(*[np.array([0, 1, 0, 1])] * 120, classes, classes))
    assert len(opened.texts("#scores tr")) == 1 + 100
    assert opened.text("#scores .chosen").startswith("a120")
    opened.click("#gains button")
    assert len(opened.texts("#scores tr")) == 1 + 121


def test_prune_shows_what_was_cut(tab, cli_json, tmp_path):
    words = ["prune", "-t", GMM, "--validation", GMM_TEST, "--draw", tmp_path / "t.html"]
    study, opened = cli_json(*words), tab()
    before, after, largest = (
        study["unpruned"]["tests"],
        study["pruned"]["tests"],
        study["removed"][0],
    )
    assert opened.run("return [grown[0].nTests, finished[0].nTests]") == [before, after]
    assert opened.run("return grown.filter(n => n.isCut && n.nTests).length") == before - after > 0
    opened.run("select(finished.find(node => node.nCut === arguments[0]))", largest["tests"])
    figures = "errors on {validation_rows:g} held-out rows: {errors_as_leaf:g} as a leaf"
    assert figures.format(**largest) in opened.text("#details")


def test_prune_offers_the_misclassified_test_rows(cli, tmp_path):
    cli("prune", "-t", GMM, "--validation", GMM, "-T", GMM_TEST, "--draw", tmp_path / "t.html")
    n_wrong = wekaid3.evaluate(wekaid3.prune(GMM, GMM).pruned.model, GMM_TEST).incorrect
    assert re.match(
        rf"{n_wrong:g} of .* test rows", payload(tmp_path / "t.html")["form"]["caption"]
    )


def test_a_regression_tree_on_rows_with_gaps_has_means_and_gains(tab):
    header = "@relation r\n@attribute x real\n@attribute y real\n@data\n"
    opened = tab(REPTree(unpruned=True), arff(header + "1,0\n1,0\n4,6\n4,6\n?,3\n"))
    assert "5 rows, mean 3" in opened.texts("#node-0 > text")
    assert "with the mean or mode for a missing value" in opened.text("#details")
    # The variance falls from 7.2 to 3/5 × 2.
    assert opened.texts("#scores .chosen td")[1] == "6"


def test_a_batch_links_to_its_trees(browser, tmp_path):
    wekaid3.write(wekaid3.read(WEATHER), tmp_path / "día #1.arff")
    wekaid3.batch(tmp_path / "día #1.arff", tmp_path, learners=["ZeroR", "J48 -U"])
    opened = Tab(browser, tmp_path / "report.html")
    assert opened.texts("p:has(a)") == ["Explore the trees of J48 -U: día #1"]
    opened.click("a")
    assert opened.text("#summary") == "3 tests, 5 leaves, 14 rows"
