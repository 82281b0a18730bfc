"""Comparing reports, grading trees and programs, and setting or checking an exercise."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from wekaid3.evaluation.testing import Plan
from wekaid3.formats.idle import noting_idle_options
from wekaid3.formats.loading import Source, as_dataset
from wekaid3.formats.options import ReadOptions, named_options
from wekaid3.learners import LEARNERS
from wekaid3.learners.base import Learner
from wekaid3.support.errors import require
from wekaid3.support.files import PathLike, read_text

if TYPE_CHECKING:
    from wekaid3.grading.exercise import Exercise
    from wekaid3.grading.grader import Assignment
    from wekaid3.grading.programs.trials import ProgramTest
    from wekaid3.grading.results import Grade
    from wekaid3.studies.checking import Checked

# For a program: the generated tables to try, and the seconds that one run may take.
TABLES, TIME_LIMIT = 30, 10


@noting_idle_options()
def diff(
    files: PathLike | Sequence[PathLike] = (),
    train: Source | None = None,
    *,
    learner: Learner | str | None = None,
    test: Source | None = None,
    folds: int | None = None,
    split_percent: float | None = None,
    seed: int | None = None,
    accept_ties: bool = False,
    draw: PathLike | None = None,
    run: str | Sequence[str] | None = None,
    tables: int = TABLES,
    time_limit: float = TIME_LIMIT,
    save_case: PathLike | None = None,
    weka_classpath: str | None = None,
    **reading: Any,
) -> "Grade | list[Grade] | ProgramTest":
    """Without `train`, compare two files. With it, grade a file or a list of them, the program that
    `run` starts, or the Weka at `weka_classpath`. `reading` takes the options of `read`.
    """
    is_one = isinstance(files, str | os.PathLike)
    paths = [
        os.fspath(path) for path in ([files] if isinstance(files, str | os.PathLike) else files)
    ]
    is_for_files = train is not None and run is None and weka_classpath is None
    require(draw is None or is_for_files, "--draw takes one file and the training data.")
    if train is None:
        require(len(paths) == 2, "give two files to compare, or any number and the training data.")
        return two_files(*paths)
    from wekaid3.grading.grader import Assignment

    options = named_options(reading, "diff")
    data, ours = as_dataset(train, None, options), LEARNERS.make(learner or "Id3")
    rows = None if test is None else as_dataset(test, data, options)
    plan = Plan(
        test=rows, split_percent=split_percent, folds=folds or 10, seed=1 if seed is None else seed
    )
    chosen = {"learner": learner, "options": ours.given_options(), "mode": folds or split_percent}
    chosen |= {"seed": seed is not None, "class": options.target}
    asked = Assignment(
        data, ours, plan, frozenset(key for key in chosen if chosen[key]), accept_ties
    )
    if run is not None:
        require(not paths, "give files or a command to run, not both.")
        return program(run, asked, options, tables, time_limit, save_case)
    if weka_classpath is not None:
        words = ["-t", data.path, "-c", str(data.class_index + 1), "-s", str(plan.seed)]
        if rows is not None:
            words += ["-T", rows.path]
        words += (
            ["-split-percentage", str(split_percent)] if split_percent else ["-x", str(plan.folds)]
        )
        return beside_weka(weka_classpath, asked, words)
    grades = graded(paths, asked, draw, keeps_trees=is_one)
    return grades[0] if is_one else grades


def two_files(one: str, other: str) -> "Grade":
    from wekaid3.grading.results import grade_of
    from wekaid3.grading.weka_results.comparison import compare
    from wekaid3.grading.weka_results.document import read_document

    first, second = (read_document(read_text(path), path) for path in (one, other))
    return grade_of(one, [compare(first, second)], False)


def graded(
    paths: Sequence[str], asked: "Assignment", draw: PathLike | None, *, keeps_trees: bool
) -> "list[Grade]":
    from wekaid3.grading.grader import Grader
    from wekaid3.support.writing import file_type, protect_inputs, write_text

    require(paths, "give the files to compare with our run.")
    grader = Grader(asked)
    if draw is None:
        return list(map(grader.grade_file, paths) if keeps_trees else grader.grade_files(paths))
    from wekaid3.grading.feedback import feedback_page

    require(len(paths) == 1, "--draw takes one file at a time.")
    file_type(os.fspath(draw), ["html"])
    protect_inputs([os.fspath(draw)], [*paths, asked.train.path])
    if not (grade := grader.grade_file(paths[0])).trouble:
        write_text(draw, feedback_page(grade))
    return [grade]


def program(
    command: str | Sequence[str],
    asked: "Assignment",
    options: ReadOptions,
    n_tables: int,
    seconds: float,
    save_case: PathLike | None,
) -> "ProgramTest":
    from wekaid3.grading.programs.trials import try_program
    from wekaid3.learners.trees.id3 import Id3
    from wekaid3.support.writing import protect_inputs, replacing

    learner, train = asked.learner, asked.train
    is_fit = isinstance(learner, Id3) and not learner.simplify and train.target.is_nominal
    require(is_fit, "--run is for Id3 with a nominal class, and without --simplify.")
    require(os.path.isfile(train.path), "--run needs the training data as a file.")
    require(n_tables >= 0 and seconds > 0, "give --tables from 0 up, and a --time-limit above 0.")
    protect_inputs([os.fspath(save_case)] if save_case else [], [train.path])
    assert isinstance(learner, Id3)
    found = try_program(
        command, train, learner, options, n_tables=n_tables, seed=asked.plan.seed, seconds=seconds
    )
    if save_case and found.finding:
        with replacing(save_case) as stream:
            stream.write(found.finding.table)
    return found


def beside_weka(classpath: str, asked: "Assignment", general_words: list[str]) -> "Grade":
    """The user's Weka against us in its dialect."""
    from wekaid3.grading.grader import Grader
    from wekaid3.grading.weka_results.real_weka import weka_dialect, weka_output, weka_words

    version = weka_dialect(classpath)
    learner = replace(asked.learner, weka=version)
    text = weka_output(classpath, weka_words(learner, asked.train, general_words))
    asked = replace(asked, learner=learner, chosen=asked.chosen | {"learner", "options", "mode"})
    return Grader(asked).grade(text, f"Weka {version}")


@noting_idle_options()
def check(path: PathLike, **reading: Any) -> "Checked":
    """A file's problems or, if it has none, its summary. `reading` takes the options of `read`."""
    return checked(os.fspath(path), named_options(reading, "check"))


def checked(path: str, options: ReadOptions) -> "Checked":
    from wekaid3.grading.exercise import unexposed
    from wekaid3.studies import checking

    found = checking.check(path, options)
    return found if found.data is None else found._replace(unexposed=unexposed(found.data))


def exercise(
    out: PathLike | None = None, *, rows: int = 16, seed: int = 1, like: Source | None = None
) -> "Exercise":
    """A generated table and its worked answer. `out` is a .csv or .arff file to write it to."""
    from wekaid3.grading import exercise as exercises

    kind = None if out is None else exercises.table_type(out)
    found = exercises.exercise(rows, seed, None if like is None else as_dataset(like))
    if out is not None and kind:
        exercises.write_table(found.data, out, kind)
    return found
