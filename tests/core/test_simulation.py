import numpy as np
import pytest
from scipy.stats import binom

from bayes_core import simulation
from bayes_core.checks import BayesError
from bayes_core.draws import happens


def tosses(generator, size):
    return simulation.Batch(happens(generator, 0.3, size), np.array([size, 1]))


def test_running_totals_carry_across_batches():
    outcomes = np.random.default_rng(0).random(1000) < 0.4
    batches = iter(np.split(outcomes, range(37, 1000, 37)))
    result = simulation.run(lambda *_: simulation.Batch(next(batches)), trials=1000, seed=0, exact=0.4, batch=37)
    assert result.hits_so_far.tolist() == outcomes.cumsum()[result.counted_so_far - 1].tolist()
    assert (result.counted_so_far[-1], result.estimate) == (1000, outcomes.mean())


def test_the_seed_decides_the_result():
    first, again, other = (simulation.run(tosses, trials=5000, seed=seed, exact=0.3, batch=2000) for seed in (1, 1, 2))
    assert first.hits == again.hits != other.hits
    assert first.totals.tolist() == [5000, 3]


def test_with_nothing_counted_there_is_no_estimate():
    result = simulation.run(lambda *_: simulation.Batch(np.array([], bool)), trials=5, seed=0, exact=0.5)
    assert (result.estimate, result.interval) == (None, (0, 1))


@pytest.mark.parametrize("trials", [1, 5, 40, 1000])
def test_the_interval_covers_at_least_95_percent(trials):
    hits = np.arange(trials + 1)
    low, high = simulation.interval(hits, trials)
    for chance in np.geomspace(1e-5, 0.99, 60):
        assert binom.pmf(hits, trials, chance)[(low <= chance) & (chance <= high)].sum() >= 0.95


def test_certain_and_impossible_events():
    generator = np.random.default_rng(0)
    assert happens(generator, 1, 1001).all()
    assert not happens(generator, 0, 1001).any()


@pytest.mark.parametrize(("trials", "seed", "named"), [(0, 1, "trials"), (1.5, 1, "trials"), (1, -1, "seed")])
def test_bad_arguments_are_named(trials, seed, named):
    with pytest.raises(BayesError, match=named):
        simulation.run(tosses, trials=trials, seed=seed, exact=0.3)


@pytest.mark.parametrize("chance", [1e-4, 1 / 256, 0.0059, 0.5, 0.9985])
def test_events_happen_at_their_chance_on_either_side_of_a_byte(chance):
    size = 4_000_000
    hits = happens(np.random.default_rng(3), chance, size).sum()
    assert abs(hits - size * chance) < 4 * (size * chance * (1 - chance)) ** 0.5
