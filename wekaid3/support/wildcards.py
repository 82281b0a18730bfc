"""Wildcards in file names, which Windows' shells leave to the program."""

import os


def matching_paths(pattern: str) -> list[str]:
    """The paths that fit, in order; or `pattern` itself, if it names a file or fits none."""
    if not set("*?[") & set(pattern) or os.path.lexists(pattern):
        return [pattern]
    import glob

    # Brackets are more often part of a name, as in `hw[1]/*.arff`, than a choice of letters.
    return sorted(glob.glob(pattern.replace("[", "[[]")) or glob.glob(pattern)) or [pattern]
