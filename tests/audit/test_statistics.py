import random

import pytest

from verify_refs.audit import statistics


def test_lone_references_get_wilsons_interval():
    share = statistics.clustered_share([(1, 1)] * 200 + [(0, 1)] * 800)
    assert (share.share, share.low, share.high) == pytest.approx((0.2, 0.1764, 0.2259), abs=2e-4)


def test_the_interval_holds_the_true_share_when_inventions_cluster():
    dice = random.Random(1)

    def covers():
        proneness = [dice.betavariate(0.4, 1.6) for _ in range(60)]
        share = statistics.clustered_share((sum(dice.random() < each for _ in range(10)), 10) for each in proneness)
        return share.low <= 0.2 <= share.high

    assert 0.92 <= sum(covers() for _ in range(500)) / 500 <= 0.98


def test_no_invention_in_a_few_answers_proves_little():
    assert statistics.clustered_share([(0, 20)] * 3).high > 0.5
    assert statistics.clustered_share([(0, 0)]) is None


def test_entropy_auroc_and_calibration_error():
    assert statistics.entropy("aabc") == 1.5
    assert statistics.auroc([1.0, 0.5], [0.5, 0.2]) == 0.875
    bins = statistics.reliability([(1.0, True), (0.9, False), (0.25, False), (0.25, False)])
    assert statistics.calibration_error(bins) == pytest.approx((0.45 + 0.25) / 2)


def test_the_conformal_threshold_keeps_its_promise():
    dice = random.Random(2)

    def answer():
        confidence = round(dice.random(), 1)
        return confidence, dice.random() > confidence

    def fails():
        threshold = statistics.conformal_threshold([answer() for _ in range(50)], 0.1)
        confidence, invents = answer()
        return invents and confidence > threshold

    assert 0.03 < sum(fails() for _ in range(3000)) / 3000 <= 0.1
    assert statistics.conformal_threshold([(0.5, False)] * 18, 0.05) is None
    assert statistics.conformal_threshold([(0.5, False)] * 19, 0.05) == -1
