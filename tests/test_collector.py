import gc
import multiprocessing

import pytest

from spacy_zh_address.collector import collector_paused


def test_the_collector_comes_back_after_an_error_and_in_a_forked_child():
    with pytest.raises(KeyError), collector_paused(), multiprocessing.get_context("fork").Pool(1) as pool:
        assert not gc.isenabled() and pool.apply(gc.isenabled)
        raise KeyError
    assert gc.isenabled()


def test_a_collector_that_the_user_switched_off_stays_off():
    gc.disable()
    try:
        with collector_paused(), multiprocessing.get_context("fork").Pool(1) as pool:
            assert not pool.apply(gc.isenabled)
        assert not gc.isenabled()
    finally:
        gc.enable()
