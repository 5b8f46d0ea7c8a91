//! A column's values, from each form in which Python holds them.

use std::panic::AssertUnwindSafe;
use std::ptr::NonNull;
use std::sync::{Arc, Mutex};

use arrow_array::ffi_stream::ArrayStreamReader;
use arrow_array::types::{
    Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type, TimestampSecondType,
    UInt8Type, UInt16Type, UInt32Type, UInt64Type,
};
use arrow_array::{ArrayReader, ArrayRef, ArrowPrimitiveType, BooleanArray, PrimitiveArray};
use arrow_buffer::{BooleanBuffer, Buffer, NullBuffer};
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyCapsule, PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::read::parallel::lock;
use crate::read::{Cells, Fetched, HeldValues, RawValue, is_blank, write_list};

/// One column on its way from Python to the reader.
#[pyclass(frozen, module = "liftreport._native")]
pub struct Values(Mutex<Option<Fetched>>);

impl Values {
    fn new(values: Fetched) -> Self {
        Self(Mutex::new(Some(values)))
    }

    pub fn take(&self) -> Fetched {
        let values = lock(&self.0).take();
        values.unwrap_or_else(|| Err("it was read already".to_owned()))
    }
}

#[pymethods]
impl Values {
    /// From what `__arrow_c_stream__` gives.
    #[staticmethod]
    fn from_arrow(capsule: &Bound<PyCapsule>) -> PyResult<Self> {
        let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
        // SAFETY: by Arrow's PyCapsule interface, a capsule of this name holds an `ArrowArrayStream`.
        let reader = unsafe { ArrayStreamReader::from_raw(stream.cast().as_ptr()) };
        let ordered = reader
            .as_ref()
            .is_ok_and(|reader| reader.field().dict_is_ordered() == Some(true));
        let chunks = reader.and_then(Iterator::collect);
        let chunks = chunks.map_err(|error| error.to_string());
        Ok(Self::new(chunks.and_then(|chunks| {
            HeldValues::from_arrow(chunks, ordered)
        })))
    }

    /// From the bytes of an aligned numpy array, which are not copied. `blanks` has a byte for each row.
    #[staticmethod]
    fn from_bytes(
        kind: &str,
        values: PyBuffer<u8>,
        blanks: Option<PyBuffer<u8>>,
    ) -> PyResult<Self> {
        let values = shared(values)?;
        let blanks = blanks.map(shared).transpose()?;
        let nulls = blanks.map(|blanks| NullBuffer::new(!&truths(&blanks)));
        let array: ArrayRef = match kind {
            "bool" => Arc::new(BooleanArray::new(truths(&values), nulls)),
            "int8" => Arc::new(primitive::<Int8Type>(values, nulls)),
            "int16" => Arc::new(primitive::<Int16Type>(values, nulls)),
            "int32" => Arc::new(primitive::<Int32Type>(values, nulls)),
            "int64" => Arc::new(primitive::<Int64Type>(values, nulls)),
            "uint8" => Arc::new(primitive::<UInt8Type>(values, nulls)),
            "uint16" => Arc::new(primitive::<UInt16Type>(values, nulls)),
            "uint32" => Arc::new(primitive::<UInt32Type>(values, nulls)),
            "uint64" => Arc::new(primitive::<UInt64Type>(values, nulls)),
            "float32" => Arc::new(primitive::<Float32Type>(values, nulls)),
            "float64" => Arc::new(primitive::<Float64Type>(values, nulls)),
            "seconds" => Arc::new(primitive::<TimestampSecondType>(values, nulls)),
            "utc_seconds" => {
                Arc::new(primitive::<TimestampSecondType>(values, nulls).with_timezone("UTC"))
            }
            _ => return Ok(Self::new(Err(format!("its type is {kind}")))),
        };
        Ok(Self::new(HeldValues::from_arrow(vec![array], false)))
    }

    #[staticmethod]
    fn from_objects(objects: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self::new(Ok(HeldValues::Cells(cells(objects)?))))
    }

    /// From each row's place among the categories, or -1 for a blank.
    #[staticmethod]
    fn from_codes(
        py: Python,
        codes: PyBuffer<i32>,
        categories: &Self,
        ordered: bool,
    ) -> PyResult<Self> {
        let codes = codes.to_vec(py)?;
        Ok(Self::new(
            categories
                .take()
                .map(|categories| categories.picked_by(codes, ordered)),
        ))
    }
}

fn shared(bytes: PyBuffer<u8>) -> PyResult<Buffer> {
    let start = NonNull::new(bytes.buf_ptr().cast()).filter(|_| bytes.is_c_contiguous());
    let start = start.ok_or_else(|| PyValueError::new_err("the array is not contiguous"))?;
    let length = bytes.len_bytes();
    // SAFETY: the view keeps these bytes in place until it is dropped, and the buffer owns the view.
    Ok(unsafe { Buffer::from_custom_allocation(start, length, Arc::new(AssertUnwindSafe(bytes))) })
}

fn truths(bytes: &[u8]) -> BooleanBuffer {
    BooleanBuffer::collect_bool(bytes.len(), |row| bytes[row] != 0)
}

fn primitive<T: ArrowPrimitiveType>(
    values: Buffer,
    nulls: Option<NullBuffer>,
) -> PrimitiveArray<T> {
    PrimitiveArray::new(values.into(), nulls)
}

fn cells(objects: &Bound<PyAny>) -> PyResult<Cells> {
    let mut cells = Cells::default();
    for object in objects.try_iter()? {
        push(&object?, &mut cells)?;
    }
    Ok(cells)
}

/// An object of any other than the plain types is read as a text file would hold it: a date, say, or a `Decimal`.
fn push(object: &Bound<PyAny>, cells: &mut Cells) -> PyResult<()> {
    if let Ok(text) = object.cast::<PyString>() {
        cells.push(RawValue::Text(text.to_string_lossy().as_bytes()));
    } else if object.is_none() {
        cells.push(RawValue::Blank);
    } else if let Ok(number) = object.cast::<PyFloat>() {
        cells.push(RawValue::Number(number.value()));
    } else if let Ok(truth) = object.cast::<PyBool>() {
        cells.push(RawValue::Boolean(truth.is_true()));
    } else if object.is_instance_of::<PyInt>()
        && let Ok(integer) = object.extract()
    {
        cells.push(RawValue::Integer(integer));
    } else if let Ok(bytes) = object.cast::<PyBytes>() {
        cells.push(RawValue::Text(bytes.as_bytes()));
    } else if is_list(object)? {
        cells.push(RawValue::Text(&list_text(object)?));
    } else {
        let text = object.str()?.to_string_lossy().into_owned();
        // As a text, "NA" may name a group. An object that prints so, such as pandas' `NA` or `NaT`, is no value.
        cells.push(if is_blank(&text) {
            RawValue::Blank
        } else {
            RawValue::Text(text.as_bytes())
        });
    }
    Ok(())
}

fn is_list(object: &Bound<PyAny>) -> PyResult<bool> {
    let is_array = object.hasattr(pyo3::intern!(object.py(), "ndim"))? && object.len().is_ok();
    Ok(is_array || object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>())
}

/// numpy prints a whole array with fewer digits than each of its elements.
fn list_text(list: &Bound<PyAny>) -> PyResult<Vec<u8>> {
    let mut elements = Vec::new();
    for element in list.try_iter()? {
        let element = element?;
        elements.push((!element.is_none()).then(|| element.str()).transpose()?);
    }
    let mut text = Vec::new();
    write_list(elements.into_iter(), &mut text);
    Ok(text)
}
