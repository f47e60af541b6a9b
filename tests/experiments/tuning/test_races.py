"""The interval that `tune` puts around a ratio of times."""

import random

import pytest
from scipy.stats import quantile_test

from explorer.experiments.tuning.races import median_interval
from explorer.model.tuning import CONFIDENCE


@pytest.mark.parametrize("count", range(8, 40))
def test_the_interval_is_scipys(count):
    values = random.Random(count).sample(range(1000), count)
    assert median_interval(values) == tuple(quantile_test(values).confidence_interval(CONFIDENCE))


def test_one_exact_count_is_its_own_interval():
    assert median_interval([0.9]) == (0.9, 0.9)
