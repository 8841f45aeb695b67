//! Messages one to a line on standard input and output. Unlike the library's own transport, it answers a request that
//! cannot be read, whose sender would otherwise wait for ever.

use std::io;

use rmcp::RoleServer;
use rmcp::service::{RxJsonRpcMessage, TxJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::transport::io::{StdioReader, stdio_pipes};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::task::JoinHandle;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;

pub struct Lines {
    input: BufReader<StdioReader>,
    /// A read that is given up leaves what it had here, for the next.
    line: Vec<u8>,
    /// Whole lines are queued, so that a send that is given up leaves no half of one.
    output: Option<Writer>,
}

type Writer = (UnboundedSender<Vec<u8>>, JoinHandle<io::Result<()>>);

/// Passing over the other members decodes none of their text.
#[derive(Deserialize)]
struct Envelope {
    id: Option<Value>,
}

impl Lines {
    pub fn on_stdio() -> Self {
        let ((input, mut output), (queue, mut queued)) = (stdio_pipes(), unbounded_channel::<Vec<u8>>());
        let writer = tokio::spawn(async move {
            while let Some(line) = queued.recv().await {
                output.write_all(&line).await?;
                output.flush().await?;
            }
            Ok(())
        });
        Self { input: BufReader::new(input), line: Vec::new(), output: Some((queue, writer)) }
    }

    fn write(&self, message: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        self.output.as_ref().and_then(|(queue, _)| queue.send(line).ok()).ok_or(io::ErrorKind::BrokenPipe.into())
    }

    /// A notification gets no answer, even if it makes no sense.
    fn refuse(&self, line: &[u8], error: &serde_json::Error) -> io::Result<()> {
        let id = match serde_json::from_str(&String::from_utf8_lossy(line)) {
            Ok(Envelope { id: None }) => return Ok(()),
            Ok(Envelope { id }) => id,
            Err(_) => None,
        };
        let (code, message) = if error.is_data() {
            (INVALID_REQUEST, "请求无效")
        } else {
            (PARSE_ERROR, "请求不是有效的 JSON，或含有半个字符")
        };
        self.write(&json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": format!("{message}（{error}）") } }))
    }
}

impl Transport<RoleServer> for Lines {
    type Error = io::Error;

    fn send(&mut self, item: TxJsonRpcMessage<RoleServer>) -> impl Future<Output = io::Result<()>> + Send + 'static {
        std::future::ready(self.write(&item))
    }

    async fn receive(&mut self) -> Option<RxJsonRpcMessage<RoleServer>> {
        loop {
            self.input.read_until(b'\n', &mut self.line).await.ok()?;
            let whole = Some(std::mem::take(&mut self.line)).filter(|line| !line.is_empty())?;
            let line = whole.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&whole).trim_ascii();
            match serde_json::from_slice(line) {
                Ok(message) => return Some(message),
                Err(_) if line.is_empty() => {}
                Err(error) => self.refuse(line, &error).ok()?,
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        let Some((queue, writer)) = self.output.take() else { return Ok(()) };
        drop(queue);
        writer.await?
    }
}
