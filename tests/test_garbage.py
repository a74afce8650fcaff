import gc

import pytest

from verify_refs.core.garbage import few_collections


def test_the_callers_threshold_is_put_back_once_the_outermost_use_ends():
    before = gc.get_threshold()
    with pytest.raises(KeyError), few_collections():
        with few_collections():
            pass
        assert gc.get_threshold()[0] > before[0]
        raise KeyError
    assert gc.get_threshold() == before
