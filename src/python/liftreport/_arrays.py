"""Hands over the values of one column as they are. What they mean is decided where files are read."""

import sys
from typing import Any

from ._native import Values


def is_a(value: object, library: str, *classes: str) -> bool:
    """Asks without importing the library: if the caller has not, no value is of its classes."""
    module = sys.modules.get(library)
    return module is not None and isinstance(value, tuple(getattr(module, name) for name in classes))


def values_of(array: Any) -> Values:
    if is_a(array, "pandas", "Series", "Index"):
        return _of_pandas(array.array)
    if is_a(array, "pandas.api.extensions", "ExtensionArray"):
        return _of_pandas(array)
    if is_a(array, "numpy.ma", "MaskedArray") and array.ndim == 1 and array.dtype.kind in "biuf":
        return _of_numbers(array.data, sys.modules["numpy.ma"].getmaskarray(array))
    if is_a(array, "numpy.ma", "MaskedArray"):
        return Values.from_objects(array.tolist())
    if is_a(array, "numpy", "ndarray"):
        return _of_numpy(array)
    if is_a(array, "pyarrow", "Array"):
        array = sys.modules["pyarrow"].chunked_array([array])
    # Polars hands on the addresses of such objects, and not their values.
    if is_a(array, "polars", "Series") and array.dtype == sys.modules["polars"].Object:
        return Values.from_objects(array)
    if hasattr(array, "__arrow_c_stream__"):
        return Values.from_arrow(array.__arrow_c_stream__())
    return Values.from_objects(array.tolist() if hasattr(array, "tolist") else array)


def _of_pandas(array: Any) -> Values:
    """pandas may be installed without PyArrow, so only what is already Arrow goes that way."""
    dtype = array.dtype
    if is_a(array, "pandas.arrays", "ArrowExtensionArray"):
        return values_of(array.__arrow_array__())
    if is_a(array, "pandas.arrays", "NumpyExtensionArray"):
        return _of_numpy(sys.modules["numpy"].asarray(array))
    if is_a(array, "pandas.arrays", "BooleanArray", "IntegerArray", "FloatingArray"):
        return _of_numbers(array.to_numpy(dtype.numpy_dtype, na_value=0), array.isna())
    if is_a(array, "pandas.arrays", "DatetimeArray"):
        return _of_times(array.tz_localize(None).to_numpy(), in_utc=str(array.tz) == "UTC")
    ordered = is_a(array, "pandas", "Categorical") and array.ordered
    codes, categories = (array.codes, array.categories) if ordered else array.factorize()
    return Values.from_codes(codes.astype("int32"), _of_numpy(sys.modules["numpy"].asarray(categories)), ordered)


def _of_numpy(array: Any) -> Values:
    # Neural networks give one column of a matrix, and may give it in half precision.
    if array.shape[1:] == (1,):
        array = array.reshape(-1)
    if array.dtype == "float16":
        array = array.astype("float32")
    if array.ndim == 1 and array.dtype.kind in "biuf":
        return _of_numbers(array)
    if array.ndim == 1 and array.dtype.kind == "M":
        return _of_times(array, in_utc=False)
    return Values.from_objects(array)


def _of_numbers(array: Any, blanks: Any = None) -> Values:
    return Values.from_bytes(array.dtype.name, _bytes(array), None if blanks is None else _bytes(blanks))


def _of_times(array: Any, in_utc: bool) -> Values:
    seconds = array.astype("datetime64[s]")
    blanks = sys.modules["numpy"].isnat(seconds)
    return Values.from_bytes("utc_seconds" if in_utc else "seconds", _bytes(seconds), _bytes(blanks))


def _bytes(array: Any) -> Any:
    native = array.dtype.newbyteorder("=")
    return sys.modules["numpy"].require(array, native, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"]).view("uint8")
