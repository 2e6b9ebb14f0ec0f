import ctypes

import craftdex
import numpy
import pytest
from craftdex import RequestError


@pytest.fixture
def grids(console):
    grids = numpy.zeros((40_001, 3, 3), dtype="int64")
    grids[::2, 0, 1] = console.item_number("coal")
    grids[:, 1, 1] = console.item_number("stick")
    return grids


@pytest.mark.parametrize("dtype", ["int16", "uint16", "int32", "uint32", "int64", "uint64"])
def test_every_layout_of_an_array_gives_the_same(console, grids, dtype):
    typed = grids.astype(dtype)
    expected = [console.recipes.index("torch"), -1] * 20_000 + [console.recipes.index("torch")]
    for layout in (typed, typed.ravel(), typed.reshape(-1, 9), numpy.asfortranarray(typed)):
        assert list(console.find_batch(layout)) == expected
    assert list(console.find_batch(typed[::2])) == expected[::2]
    assert list(console.find_batch(typed[:0])) == []


def test_ctypes_arrays_and_thread_counts_change_nothing(console, grids):
    expected = console.find_batch(grids)
    craftdex.set_threads(3)
    assert console.find_batch((ctypes.c_uint32 * grids.size)(*grids.ravel())) == expected
    craftdex.set_threads(0)


def test_a_number_that_no_item_has_matches_nothing(console, grids):
    for number in (-1, 2**32):
        grids[0, 2, 2] = number
        assert console.find_batch(grids)[0] == -1


def test_what_is_not_grids_is_refused(console, grids):
    with pytest.raises(RequestError, match="10 items are not whole grids of 3x3"):
        console.find_batch(grids.ravel()[:10])
    with pytest.raises(RequestError, match="shape"):
        console.find_batch(grids[:9, :2, :2])
    with pytest.raises(RequestError, match="not 0x3"):
        console.find_batch(grids.ravel(), 0, 3)
    for wrong in (grids.astype("float32"), grids.astype(grids.dtype.newbyteorder()), [1] * 9):
        with pytest.raises(TypeError):
            console.find_batch(wrong)
