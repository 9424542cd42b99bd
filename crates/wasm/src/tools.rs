//! What only writing needs: `check`, and the authoring tool behind the playground.

use fatima::analysis::check;
use fatima::formats::Problem;
use fatima::scenario::protocol::Reply;
use fatima_authoring_tool::{Error, Tool};
use serde::Serialize;

use crate::buffer;
use crate::options::Options;

thread_local! {
    static TOOL: Result<Tool, Error> = Tool::in_memory();
}

#[derive(Serialize)]
struct Checked {
    ok: bool,
    problems: Vec<Problem>,
}

fn problems_in(options: Options) -> Result<Vec<Problem>, String> {
    Ok(match options.loader()?.read(options.files) {
        Ok(loaded) => [&*loaded.warnings, &*loaded.locate(check(&loaded.scenario))].concat(),
        Err(problems) => problems.to_vec(),
    })
}

/// Finds what is wrong or doubtful in the scenario that some [`Options`] describe.
#[unsafe(no_mangle)]
extern "C" fn fatima_check() -> usize {
    match Options::read(&buffer::take()).and_then(problems_in) {
        Ok(problems) => buffer::put_json(&Checked { ok: true, problems }),
        Err(error) => buffer::put(Reply::failure(error).into_bytes()),
    }
}

/// Answers one request of the authoring tool's page.
#[unsafe(no_mangle)]
extern "C" fn fatima_author() -> usize {
    let reply = TOOL.with(|tool| {
        let tool = tool.as_ref().map_err(ToString::to_string)?;
        tool.answer_json(&buffer::take()).map_err(|error| error.to_string())
    });
    buffer::put(reply.unwrap_or_else(|error| Reply::failure(error).into_bytes()))
}
