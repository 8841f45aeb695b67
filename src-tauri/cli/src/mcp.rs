//! The Model Context Protocol server: the tools on standard input and output.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use clap::Args;
use labsearch_core::index::{self, Index};
use labsearch_core::recall::Meaning;
use labsearch_core::{Cancel, Error, Result, store};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use crate::place::{Place, Settled};
use crate::tools::TOOLS;
use crate::transport::Lines;

const LONGEST_CALL: Duration = Duration::from_secs(60);
/// Far less than the time for which a file must be still before it is written to the cache.
const BETWEEN_LOOKS_AT_SETTINGS: Duration = Duration::from_millis(250);

/// Serve the tools on standard input and output
#[derive(Args)]
pub struct Serving {
    /// Check every file at each call instead of watching for changes
    #[arg(long)]
    no_watch: bool,
    /// Text and index to hold in memory [default: 1 GiB or a quarter of the machine's, whichever is less]
    #[arg(long, value_name = "MEGABYTES")]
    memory_budget: Option<usize>,
}

#[derive(Clone)]
struct Server(Arc<Served>);

struct Served {
    place: Place,
    serving: Serving,
    open: Mutex<Open>,
}

struct Open {
    stamp: store::Stamp,
    settings: Settled,
    index: Arc<Index>,
    meaning: Meaning,
}

impl Serving {
    pub fn serve(self, place: Place) -> Result<(), Box<dyn std::error::Error>> {
        let (stamp, settings) = (store::stamp(), place.settings()?);
        let index = self.open(&place, settings.clone())?;
        let open = Open { stamp, meaning: Meaning::new(&index, place.model().as_deref()), index, settings };
        let server = Server(Served { place, serving: self, open: open.into() }.into());
        let served = server.0.clone();
        // Files are loaded between calls too, and one that has been made private must not be.
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(BETWEEN_LOOKS_AT_SETTINGS);
                served.index().ok();
            }
        });
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let served = runtime.block_on(async {
            server.serve(Lines::on_stdio()).await?.waiting().await?;
            Ok(())
        });
        // A call may be stuck in a read of a dead share.
        runtime.shutdown_background();
        served
    }

    fn open(&self, place: &Place, settings: Settled) -> Result<Arc<Index>> {
        let memory_budget = self.memory_budget.map(|megabytes| megabytes.saturating_mul(1_000_000));
        let how = index::Options { watch: !self.no_watch, unit: None, memory_budget, ..Default::default() };
        Ok(place.open(settings, how)?.into())
    }
}

impl Served {
    /// The workspace as the settings now say to read it, so that a file made private in the window is so at once.
    fn index(&self) -> Result<Arc<Index>> {
        let (stamp, mut open) = (store::stamp(), self.open.lock().unwrap_or_else(PoisonError::into_inner));
        if stamp != open.stamp {
            let (settings, model) = (self.place.settings()?, self.place.model());
            let reopens = settings != open.settings;
            if reopens {
                (open.index, open.settings) = (self.serving.open(&self.place, settings.clone())?, settings);
            }
            if reopens || model.as_deref() != open.meaning.folder() {
                open.meaning = Meaning::new(&open.index, model.as_deref());
            }
            open.stamp = stamp;
        }
        Ok(open.index.clone())
    }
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
        Ok(ListToolsResult::with_all_items(TOOLS.iter().map(|tool| (tool.describe)()).collect()))
    }

    /// Runs a call on another thread, and gives up on it at the time limit or when the client does.
    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let unknown = || ErrorData::invalid_params(format!("未知的工具：{}", request.name), None);
        let tool = TOOLS.iter().find(|tool| tool.name == request.name).ok_or_else(unknown)?;
        let (given, cancel) = (request.arguments.unwrap_or_default(), Cancel::default());
        let (served, arguments, flag) = (self.0.clone(), given.clone(), cancel.clone());
        let work = move || (tool.call)(arguments, served.index().as_deref().map_err(Error::clone), &flag);
        let outcome = tokio::select! {
            done = tokio::task::spawn_blocking(work) => {
                // A panic's message may quote the text that it was working on.
                done.map_err(|_| Error::Unexpected { detail: tool.name.into() })
            }
            () = context.ct.cancelled() => Err(Error::Cancelled),
            () = tokio::time::sleep(LONGEST_CALL) => Err(Error::TimedOut { seconds: LONGEST_CALL.as_secs() }),
        };
        cancel.cancel();
        Ok(outcome.unwrap_or_else(|error| (tool.call)(given, Err(error), &cancel)).into())
    }
}
