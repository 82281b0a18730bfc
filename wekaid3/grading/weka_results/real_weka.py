"""The command with which Weka does as we do, and running the user's own Weka."""

import os
import re
from collections.abc import Sequence

from wekaid3.data.dataset import Dataset
from wekaid3.java.strings import join_options
from wekaid3.learners.base import Learner
from wekaid3.learners.trees.id3 import Id3
from wekaid3.support.errors import DataError, excerpt

# Weka 3.8 needs this from Java 17 on. Older Javas do not read the variable.
_OPEN_MODULES = "--add-opens=java.base/java.lang=ALL-UNNAMED"


def _java(classpath: str, words: Sequence[str]) -> tuple[str, str]:
    import shutil
    import subprocess

    java = shutil.which("java") or shutil.which(
        "java", path=os.path.join(os.environ.get("JAVA_HOME", ""), "bin")
    )
    if not java:
        raise DataError("--weka-classpath needs Java, and `java` is not on the PATH.")
    options = f"{os.environ.get('JDK_JAVA_OPTIONS', '')} {_OPEN_MODULES}"
    done = subprocess.run(
        [
            java,
            "-Dfile.encoding=UTF-8",
            "-Dstdout.encoding=UTF-8",
            "-Duser.timezone=UTC",
            "-cp",
            classpath,
            *words,
        ],
        capture_output=True,
        stdin=subprocess.DEVNULL,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"JDK_JAVA_OPTIONS": options},
        check=False,
    )
    return done.stdout, done.stderr


def _complaint(*outputs: str) -> str:
    lines = [
        line
        for text in outputs
        for line in text.splitlines()
        if re.search("Exception|exception|Error|Can't", line)
    ]
    return lines[0][:300] if lines else "it printed nothing of use"


def weka_dialect(classpath: str) -> str:
    out, errors = _java(classpath, ["weka.core.Version"])
    if not (version := re.search(r"(?m)^3\.(\d+)\.\d+", out)):
        raise DataError(
            f"found no Weka on the class path {excerpt(classpath)}: {_complaint(errors)}"
        )
    return "3.6" if int(version[1]) <= 6 else "3.8"


def weka_output(classpath: str, words: Sequence[str]) -> str:
    out, errors = _java(classpath, words)
    if not out.strip() and re.search("ClassNotFound|Can't find", out + errors):
        # Only weka.Run sees installed packages, and since 3.8 Id3 is in one.
        out = _java(classpath, ["weka.Run", "-no-scan", *words])[0]
    if not out.strip() or "Weka exception" in out:
        lacks_id3 = "Id3" in errors and "find" in errors
        advice = (
            " Weka 3.8 has Id3 in the package simpleEducationalLearningSchemes."
            if lacks_id3
            else ""
        )
        raise DataError(f"Weka failed: {_complaint(out, errors)}{advice}")
    return out


def weka_words(learner: Learner, train: Dataset, general: list[str]) -> list[str]:
    """The class to run and its arguments, with which Weka does what our learner does."""
    if not isinstance(learner, Id3):
        return [learner.weka_name, *general, *learner.given_options()]
    if not (words := behind_filters(learner, train, general)):
        raise DataError("Weka's Id3 has no way to do the same with this data and these options.")
    return words if learner.notes(train) else [learner.weka_name, *general]


def behind_filters(learner: Learner, train: Dataset, general: list[str]) -> list[str] | None:
    """The same for Id3 behind the filters that ours has; None if Weka cannot do as it does."""
    if not isinstance(learner, Id3) or not learner.is_like_weka(train):
        return None
    has_strings = any(attribute.kind == "string" for attribute in train.attributes)
    steps = [each for each in learner.filters(train) if has_strings or each.name != "RemoveType"]
    flags = [word for each in steps for word in ("-F", str(each).strip())]
    chain = f"weka.filters.MultiFilter {join_options(flags)}"
    return [
        "weka.classifiers.meta.FilteredClassifier",
        *general,
        "-F",
        chain,
        "-W",
        learner.weka_name,
    ]
