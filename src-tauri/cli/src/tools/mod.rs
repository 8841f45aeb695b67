//! The tools. Each is at once a command and a Model Context Protocol tool: its fields are its flags, its arguments and
//! their help. Adding one takes a file in this folder and a row of [`TOOLS`].

mod audit;
mod compare;
mod count;
mod list;
mod recall;
mod search;
mod selection;
mod words;

use std::ffi::OsStr;
use std::process::ExitCode;
use std::sync::Arc;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command};
use labsearch_core::index::{self, Index};
use labsearch_core::recall::Meaning;
use labsearch_core::{Cancel, Error, Result};
use rmcp::model::{CallToolResult, ContentBlock, JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::place::Place;
use crate::print::{self, Text};
use crate::wording;

pub static TOOLS: &[Listed] = &[
    listed::<search::Search>(),
    listed::<list::List>(),
    listed::<count::Count>(),
    listed::<recall::Recall>(),
    listed::<words::Words>(),
    listed::<audit::Audit>(),
    listed::<compare::Compare>(),
];

pub trait Tool: Args + DeserializeOwned + JsonSchema + Default + 'static {
    const NAME: &str;
    const COMMAND: &str;
    /// Its first sentence also stands in the list of commands.
    const ABOUT: &str;
    /// Whether its command loads the model, if one is set.
    const USES_MODEL: bool = false;

    /// Its fields, and `hint` and `error`, are the result's.
    type Output: Serialize + JsonSchema + Default + 'static;

    fn run(&self, index: &Index, cancel: &Cancel) -> Result<Self::Output>;

    /// Whether the command's exit status is 0, and not 1.
    fn has_found(output: &Self::Output) -> bool;

    /// `in_colour` is for a terminal.
    fn text(&self, output: &Self::Output, in_colour: bool) -> Text;

    fn hint(_output: &Self::Output) -> Option<String> {
        None
    }

    /// A failure is a result too, as the lab's own tool gives it.
    fn failed(&self, error: &Error) -> (Self::Output, String) {
        (Self::Output::default(), wording::search_failure(error))
    }
}

/// A tool, whatever its types.
pub struct Listed {
    pub name: &'static str,
    pub command_name: &'static str,
    pub command: fn() -> Command,
    pub run_once: fn(&ArgMatches, &Place) -> ExitCode,
    pub describe: fn() -> rmcp::model::Tool,
    pub call: fn(JsonObject, Result<&Index>, &Cancel) -> CallToolResult,
}

const fn listed<T: Tool>() -> Listed {
    Listed {
        name: T::NAME,
        command_name: T::COMMAND,
        command: command::<T>,
        run_once: run_once::<T>,
        describe: describe::<T>,
        call: call::<T>,
    }
}

#[derive(Serialize, JsonSchema)]
struct Reply<Output> {
    #[serde(flatten)]
    output: Output,
    /// What was left out, or what would find something
    hint: Option<String>,
    error: Option<String>,
}

impl<Output> Reply<Output> {
    fn of<T: Tool<Output = Output>>(tool: &T, outcome: Result<Output>) -> Self {
        match outcome {
            Ok(output) => Self { hint: T::hint(&output), output, error: None },
            Err(error) => {
                let (output, error) = tool.failed(&error);
                Self { output, hint: None, error: Some(error) }
            }
        }
    }

    fn text<T: Tool<Output = Output>>(&self, tool: &T, in_colour: bool) -> Text {
        let mut text = tool.text(&self.output, in_colour);
        text.notes.extend(self.hint.iter().map(|hint| format!("提示：{}\n", print::inert(hint))));
        text
    }
}

fn command<T: Tool>() -> Command {
    let json = Arg::new("json").long("json").action(ArgAction::SetTrue).help("Print the result as JSON");
    let summary = T::ABOUT.split(". ").next().unwrap_or_default().trim_end_matches('.');
    T::augment_args(Command::new(T::COMMAND)).arg(json).about(summary).long_about(T::ABOUT)
}

fn run_once<T: Tool>(arguments: &ArgMatches, place: &Place) -> ExitCode {
    let tool = T::from_arg_matches(arguments).unwrap_or_else(|error| error.exit());
    if let Some(flag) = flag_taken_for_a_term(&command::<T>(), arguments) {
        let message = format!(
            "unexpected argument '{flag}'. To search for it, put it after '--', or join it to its flag with '='\n"
        );
        clap::Error::raw(ErrorKind::UnknownArgument, message).exit();
    }
    let index = place.settings().and_then(|settings| place.open(settings, index::Options::one_shot())).map(Arc::new);
    let model = T::USES_MODEL.then(|| place.model()).flatten();
    let _meaning = model.zip(index.as_ref().ok()).map(|(folder, index)| Meaning::new(index, Some(&folder)));
    let reply =
        Reply::of(&tool, index.as_ref().map_err(Error::clone).and_then(|index| tool.run(index, &Cancel::default())));
    let printed = match (arguments.get_flag("json"), &reply.error) {
        (true, _) => print::json(&reply),
        (false, Some(error)) => return print::failure(error),
        (false, None) => reply.text(&tool, true).print(),
    };
    if let Ok(index) = index {
        index.tidy_cache();
        // The process ends with the call, and freeing a large file list would only make the user wait.
        std::mem::forget(index);
    }
    match printed {
        // A reader such as `head` may leave early.
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => print::failure(&error.to_string()),
        _ if reply.error.is_some() => ExitCode::from(2),
        _ => ExitCode::from(u8::from(!T::has_found(&reply.output))),
    }
}

/// A term may begin with a hyphen, as `- [ ]` does, so clap takes a mistyped flag for one.
fn flag_taken_for_a_term<'a>(command: &Command, arguments: &'a ArgMatches) -> Option<&'a str> {
    let typed: Vec<String> = std::env::args_os().map(|word| word.to_string_lossy().into()).collect();
    let is_meant = |term: &str| {
        typed.iter().skip_while(|word| *word != "--").any(|word| word == term)
            || typed.iter().any(|word| word.split_once('=').is_some_and(|(_, value)| value == term))
    };
    let looks_like_a_flag = |term: &str| {
        let name = term.strip_prefix("--").or_else(|| term.strip_prefix('-'));
        name.is_some_and(|name| name.starts_with(|first: char| first.is_ascii_alphabetic()))
    };
    let lenient = command.get_arguments().filter(|argument| argument.is_allow_hyphen_values_set());
    let terms = lenient.filter_map(|argument| arguments.get_raw(argument.get_id().as_str())).flatten();
    terms.filter_map(OsStr::to_str).find(|term| looks_like_a_flag(term) && !is_meant(term))
}

fn describe<T: Tool>() -> rmcp::model::Tool {
    let read_only = ToolAnnotations::new().read_only(true).open_world(false);
    let tool = rmcp::model::Tool::new(T::NAME, T::ABOUT, JsonObject::new());
    tool.with_input_schema::<T>().with_output_schema::<Reply<T::Output>>().annotate(read_only)
}

fn call<T: Tool>(given: JsonObject, index: Result<&Index>, cancel: &Cancel) -> CallToolResult {
    let (tool, outcome) = match read::<T>(given) {
        Ok(tool) => {
            let outcome = index.and_then(|index| tool.run(index, cancel));
            (tool, outcome)
        }
        Err(detail) => (T::default(), Err(Error::InvalidArgument { detail })),
    };
    let reply = Reply::of(&tool, outcome);
    let text = reply.error.clone().unwrap_or_else(|| reply.text(&tool, false).brief());
    let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
    result.structured_content = Some(json!(reply));
    result
}

/// A null is an argument left out. A misspelt one is refused, since ignoring it would answer another question.
fn read<T: Tool>(mut given: JsonObject) -> Result<T, String> {
    given.retain(|_, value| !value.is_null());
    let schema = rmcp::model::Tool::new("", "", JsonObject::new()).with_input_schema::<T>().input_schema;
    if let Some(unknown) =
        given.keys().find(|name| schema.get("properties").and_then(|known| known.get(name)).is_none())
    {
        return Err(format!("没有 {unknown} 这个参数"));
    }
    serde_json::from_value(Value::Object(given)).map_err(|error| error.to_string())
}
