//! The Model Context Protocol server: `SEARCH`, `LIST_FILES` and `COUNT` on standard input and output.

use std::sync::Arc;
use std::time::Duration;

use labsearch_core::index::Index;
use labsearch_core::{Cancel, Error, Result};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, JsonObject, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::arguments::{CountArguments, ListArguments, SearchArguments};
use crate::print::Text;
use crate::{calls, print};

const LONGEST_CALL: Duration = Duration::from_secs(60);

struct Server(Arc<Index>);

pub fn serve(index: Index) -> Result<(), Box<dyn std::error::Error>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        Server(index.into()).serve(rmcp::transport::io::stdio_pipes()).await?.waiting().await?;
        Ok(())
    });
    // A call may be stuck in a read of a dead share.
    runtime.shutdown_background();
    served
}

fn tool<Arguments: JsonSchema + 'static>(name: &'static str, description: &'static str) -> Tool {
    let read_only = ToolAnnotations::new().read_only(true).open_world(false);
    Tool::new(name, description, JsonObject::new()).with_input_schema::<Arguments>().annotate(read_only)
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("labsearch", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(vec![
            tool::<SearchArguments>(
                "SEARCH",
                "Find lines in the workspace's files. Gives the exact total and 100 matches at a time. Simplified and \
                 traditional Chinese match each other. In the workspace and memory_bench scopes only *.py is searched \
                 unless file_pattern is given.",
            ),
            tool::<ListArguments>("LIST_FILES", "List a folder of the workspace, or the folders of a purpose."),
            tool::<CountArguments>(
                "COUNT",
                "Count matching lines and mentions by day, week, month, file or speaker. Selects lines as SEARCH does.",
            ),
        ]))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let given = request.arguments.unwrap_or_default();
        Ok(match &*request.name {
            "SEARCH" => {
                let (arguments, outcome) = self.run(given, &context, calls::search).await;
                let results = arguments.results(outcome);
                reply(&results, &results.error, print::matches(&results, arguments.offset()))
            }
            "LIST_FILES" => {
                let (arguments, outcome) = self.run(given, &context, calls::list).await;
                let results = arguments.results(outcome);
                reply(&results, &results.error, print::listing(&results, arguments.offset()))
            }
            "COUNT" => {
                let (arguments, outcome) = self.run(given, &context, calls::count).await;
                let counts = arguments.results(outcome);
                reply(&counts, &counts.error, print::counts(&counts))
            }
            other => return Err(ErrorData::invalid_params(format!("未知的工具：{other}"), None)),
        })
    }
}

impl Server {
    /// Runs a call on another thread, and gives up on it at the time limit or when the client does.
    async fn run<Arguments, T>(
        &self,
        given: JsonObject,
        context: &RequestContext<RoleServer>,
        call: fn(&Index, &Arguments, &Cancel) -> Result<T>,
    ) -> (Arguments, Result<T>)
    where
        Arguments: DeserializeOwned + JsonSchema + Clone + Default + Send + 'static,
        T: Send + 'static,
    {
        let arguments: Arguments = match read(given) {
            Ok(arguments) => arguments,
            Err(detail) => return (Arguments::default(), Err(Error::InvalidArgument { detail })),
        };
        let cancel = Cancel::default();
        let (index, copy, flag) = (self.0.clone(), arguments.clone(), cancel.clone());
        let outcome = tokio::select! {
            done = tokio::task::spawn_blocking(move || call(&index, &copy, &flag)) => {
                done.unwrap_or_else(|failure| Err(Error::Unexpected { detail: failure.to_string() }))
            }
            () = context.ct.cancelled() => Err(Error::Cancelled),
            () = tokio::time::sleep(LONGEST_CALL) => Err(Error::TimedOut { seconds: LONGEST_CALL.as_secs() }),
        };
        cancel.cancel();
        (arguments, outcome)
    }
}

/// A null is an argument left out. A misspelt one is refused, since ignoring it would answer another question.
fn read<Arguments: DeserializeOwned + JsonSchema + 'static>(mut given: JsonObject) -> Result<Arguments, String> {
    given.retain(|_, value| !value.is_null());
    let schema = tool::<Arguments>("", "").input_schema;
    if let Some(unknown) = given.keys().find(|name| schema["properties"].get(name).is_none()) {
        return Err(format!("没有 {unknown} 这个参数"));
    }
    serde_json::from_value(Value::Object(given)).map_err(|error| error.to_string())
}

/// A failure is an ordinary result with its `error` filled, as the lab's own tool gives it.
fn reply(result: &impl Serialize, error: &Option<String>, text: Text) -> CallToolResponse {
    let mut reply = CallToolResult::success(vec![ContentBlock::text(error.clone().unwrap_or_else(|| text.brief()))]);
    reply.structured_content = Some(json!(result));
    reply.into()
}
