"""From probabilities to a class."""

import numpy as np

from wekaid3.data.dataset import MISSING
from wekaid3.support.arrays import Floats, Ints


def predicted_classes(distributions: Floats) -> Ints:
    """The likeliest class of each row, the first if tied; MISSING if none has any chance."""
    best: Ints = distributions.argmax(axis=1)
    best[~(distributions.take(best + np.arange(len(best)) * distributions.shape[1]) > 0)] = MISSING
    return best
