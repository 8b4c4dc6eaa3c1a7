//! The playground's side of giveway. `web/library.js` sends it requests as JSON, and reads JSON back.

mod script;
mod search;
mod session;

use std::cell::RefCell;

use giveway_cli::{Error, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::script::Script;
use crate::session::Session;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Search(search::Request),
    Write(Script),
    Start(Script),
    Amend(Script),
    Advance(u32),
    Plan(usize),
}

thread_local! {
    /// A request, and then its reply.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

/// Makes the message `length` bytes long, and says where it is.
#[unsafe(no_mangle)]
pub extern "C" fn message(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        message.resize(length, 0);
        message.as_mut_ptr()
    })
}

/// Replaces the request in the message with its reply, and gives the length of that.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    MESSAGE.with_borrow_mut(|message| {
        let request = serde_json::from_slice(message).map_err(Error::new);
        let reply = match request.and_then(|request| SESSION.with_borrow_mut(|session| serve(request, session))) {
            Ok(value) => Value::from_iter([("value", value)]),
            Err(error) => json!({ "error": error.to_string() }),
        };
        *message = reply.to_string().into_bytes();
        message.len()
    })
}

fn serve(request: Request, session: &mut Option<Session>) -> Result<Value> {
    match (request, session) {
        (Request::Search(request), _) => request.answer(),
        (Request::Write(script), _) => Ok(script.text()?.into()),
        (Request::Start(script), session) => Ok(json!(session.insert(Session::new(&script)?).film)),
        (Request::Amend(script), Some(session)) => Ok(session.amend(&script)?.into()),
        (Request::Advance(tick), Some(session)) => session.advance(tick),
        (Request::Plan(unit), Some(session)) => session.plan(unit),
        (_, None) => Err(Error::new("no scene has been started")),
    }
}
