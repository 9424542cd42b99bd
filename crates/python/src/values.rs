//! Between Python's objects and the values that requests and replies are made of.
//!
//! pythonize would do this, but it has no limit of depth, so a list that holds itself would crash
//! the interpreter.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use serde::Serialize;
use serde_json::{Map, Number, Value};

use crate::refused;

/// As deep as the protocol's JSON may nest.
const MOST_DEPTH: usize = 128;

/// A reply as dictionaries, lists and plain values, in the shape that its JSON has.
pub(crate) fn to_python<'py>(
    py: Python<'py>,
    reply: &impl Serialize,
) -> PyResult<Bound<'py, PyAny>> {
    write(py, &serde_json::to_value(reply).map_err(refused)?)
}

fn write<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => py.None().into_bound_py_any(py),
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Number(number) => match number.as_i128() {
            Some(whole) => whole.into_bound_py_any(py),
            None => number.as_f64().into_bound_py_any(py),
        },
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => {
            let list = PyList::empty(py);
            for item in items {
                list.append(write(py, item)?)?;
            }
            Ok(list.into_any())
        }
        Value::Object(members) => {
            let dictionary = PyDict::new(py);
            for (key, member) in members {
                dictionary.set_item(key, write(py, member)?)?;
            }
            Ok(dictionary.into_any())
        }
    }
}

/// Takes what Python's `json` module would, and NumPy's scalars, which sweeps are made of. Anything
/// else is a `TypeError`, and a number that is not finite is a `ValueError`.
pub(crate) fn from_python(object: &Bound<'_, PyAny>) -> PyResult<Value> {
    read(object, 0)
}

fn read(object: &Bound<'_, PyAny>, depth: usize) -> PyResult<Value> {
    if depth > MOST_DEPTH {
        return Err(refused(format_args!("the request nests more than {MOST_DEPTH} deep")));
    }
    if object.is_none() {
        Ok(Value::Null)
    } else if object.is_instance_of::<PyBool>() {
        object.extract().map(Value::Bool)
    } else if object.is_instance_of::<PyInt>() || object.is_instance_of::<PyFloat>() {
        number(object).map(Value::Number)
    } else if object.is_instance_of::<PyString>() {
        object.extract().map(Value::String).map_err(refused)
    } else if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        object.try_iter()?.map(|item| read(&item?, depth + 1)).collect()
    } else if let Ok(dictionary) = object.cast::<PyDict>() {
        let mut members = Map::new();
        // A copy, since `item` below runs code that could change the dictionary.
        for (key, member) in dictionary.copy()?.iter() {
            members.insert(key_text(read(&key, depth + 1)?)?, read(&member, depth + 1)?);
        }
        Ok(Value::Object(members))
    } else if object.hasattr("item")? {
        read(&object.call_method0("item")?, depth + 1)
    } else {
        let kind = object.get_type().name()?;
        Err(PyTypeError::new_err(format!("{kind} is not a value that JSON can hold")))
    }
}

fn number(object: &Bound<'_, PyAny>) -> PyResult<Number> {
    if let Some(whole) = object.extract().ok().and_then(Number::from_i128) {
        return Ok(whole);
    }
    let real: f64 = object.extract().map_err(refused)?;
    Number::from_f64(real)
        .ok_or_else(|| PyValueError::new_err(format!("a number must be finite, and not {real}")))
}

fn key_text(key: Value) -> PyResult<String> {
    match key {
        Value::String(text) => Ok(text),
        Value::Array(_) | Value::Object(_) => Err(PyTypeError::new_err("a key must be plain")),
        plain => Ok(plain.to_string()),
    }
}
