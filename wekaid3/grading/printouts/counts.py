"""Counts of rows as they are printed: `[9+/5-]`, `(3 yes, 2 no)`, `{'yes': 3}`, `(5.0/1.0)`."""

import re
from typing import NamedTuple

from wekaid3.grading.printouts.vocabulary import Vocabulary, as_number

_COUNT = r"\d{1,15}(?:\.\d{1,20})?"
_COUNTS_KEY = r"(?:(?:[^\W_]*+_)++|class|label|leaf)?(?:count|distrib|classes)\w*"
_MOST_CLASSES = 200


class Counts(NamedTuple):
    numbers: tuple[float, ...]
    # The class of each number; none if only their order can tell.
    classes: tuple[int, ...] = ()


class CountPatterns:
    def __init__(self, vocabulary: Vocabulary, *, any_numbers: bool) -> None:
        """Without `any_numbers`, bare numbers in brackets are left to be values or classes."""
        self._vocabulary = vocabulary
        labels = sorted(vocabulary.data.target.labels[:_MOST_CLASSES], key=len, reverse=True)
        label = "|".join(re.escape(each.strip()) for each in labels if each.strip()) or "(?!)"
        self._count_first = re.compile(rf"({_COUNT})(?:\s+|(?=[-+]))({label})(?!\w)", re.I)
        # A share is often quoted: `{'yes': '75%'}`.
        amount = rf"(?:'(?=[\d.]+%))?({_COUNT})(?:%'?)?"
        self._class_first = re.compile(rf"(?<!\w)({label})['\")]*\s*[:=]\s*{amount}", re.I)
        before, after = (
            pair.pattern.replace(f"({_COUNT})", _COUNT).replace(f"({label})", f"(?:{label})")
            for pair in (self._count_first, self._class_first)
        )
        after = rf"['\"]?{after}"
        several_after = rf"{after}(?:[\s,;/|]+{after})"
        forms = [rf"[\[(]\s*{before}(?:\s*[,;/|]\s*{before})+\s*[\])]"]
        forms.append(rf"\b{_COUNTS_KEY}['\"]?[\s:=({{\[]+{several_after}*")
        forms.append(rf"\bpredict\w*[\s:]+\{{{several_after}*\}}")
        # With no such key before it, `{0: 3, 1: 2}` could as well be branches.
        if all(as_number(each) is None for each in labels):
            forms.append(rf"\b{before}(?:\s*[,;/|]\s*{before})+")
            # Lisp prints a branch so: `(2 yes)`.
            forms += [rf"[\[(]\s*{before}\s*[\])]"] if any_numbers else []
            forms += [rf"[\[({{]\s*{several_after}*\s*[\])}}]", rf"{several_after}+"]
        if any_numbers:
            signed = rf"[-+]?{_COUNT}\.?[-+]?"
            forms.append(rf"[\[(]\s*{signed}(?:(?:\s*[,;/|]\s*|\s+){signed})+\s*[\])]")
        self.pattern = "|".join(forms)

    def read(self, text: str) -> Counts:
        by_class = [(label, count) for count, label in self._count_first.findall(text)]
        pairs = max(self._class_first.findall(text), by_class, key=len)
        classes = [self._vocabulary.meaning(label).label for label, _ in pairs]
        has_signs = set("+-") & set(self._vocabulary.data.target.labels)
        is_bare = not (has_signs or re.search(r"[^\W\d]|[:=]|\d\s+\S+\s*[,;/|]", text))
        if pairs and not is_bare and None not in classes and len(set(classes)) == len(classes):
            known = tuple(label for label in classes if label is not None)
            return Counts(tuple(float(count) for _, count in pairs), known)
        return Counts(tuple(map(float, re.findall(_COUNT, text))))
