//! JavaScript's functions as meta-beliefs.

use fatima::knowledge_base::SolveError;
use fatima::wfn::excerpt;
use fatima::{Call, MetaBelief, Name, Signature};
use serde::Deserialize;

use crate::buffer;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Reads a function's name, the asker and the arguments from the buffer, and leaves an [`Answer`].
    safe fn compute(length: usize);
}

/// A function that JavaScript knows by its name.
#[derive(Clone, Deserialize)]
pub(crate) struct Function {
    name: String,
    arity: u8,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Answer {
    Value(Option<String>),
    Thrown(String),
}

fn value_in(answer: &[u8]) -> Result<Option<Name>, String> {
    let text = match serde_json::from_slice(answer).map_err(|error| error.to_string())? {
        Answer::Value(Some(text)) => text,
        Answer::Value(None) => return Ok(None),
        Answer::Thrown(message) => return Err(message),
    };
    match text.parse::<Name>() {
        Ok(name) if name.is_ground() => Ok(Some(name)),
        Ok(_) => Err(format!("`{}` is not one value", excerpt(&text))),
        Err(error) => Err(error.to_string()),
    }
}

impl MetaBelief for Function {
    fn signature(&self) -> Signature {
        let parameters = (1..=self.arity).map(|number| format!("x{number}"));
        parameters.fold(Signature::new(&self.name), |signature, name| signature.value(&name))
    }

    fn answer(&self, call: &mut Call<'_, '_>) -> Result<(), SolveError> {
        let arguments = (0..usize::from(self.arity)).map(|at| Some(call.arg(at)?.to_string()));
        let Some(arguments) = arguments.collect::<Option<Vec<String>>>() else { return Ok(()) };
        compute(buffer::put_json(&(&self.name, call.owner().to_string(), arguments)));
        let value = value_in(&buffer::take())
            .map_err(|why| SolveError::custom(format_args!("`{}` failed: {why}", self.name)))?;
        value.map_or(Ok(()), |value| call.answer(value))
    }
}
