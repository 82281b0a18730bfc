"""Running the user's own Weka."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence

from wekaid3.support.errors import DataError, excerpt

# Weka 3.8 needs this from Java 17 on. Older Javas do not read the variable.
_OPEN_MODULES = "--add-opens=java.base/java.lang=ALL-UNNAMED"


def _java(classpath: str, words: Sequence[str]) -> tuple[str, str]:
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
        advice = " Weka 3.8 has Id3 in the package simpleEducationalLearningSchemes." * (
            "Id3" in errors and "find" in errors
        )
        raise DataError(f"Weka failed: {_complaint(out, errors)}{advice}")
    return out
