//! Runs the parsers in other processes of this same program. Nothing less survives a stack overflow or a failed
//! allocation, and nothing less can stop a library in the middle of a loop.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::{Document, Outcome, parse};
use crate::Cancel;
use crate::formats::Stop;
use crate::skip::SkipReason;

const ARGUMENT: &str = "--parse-documents";
const LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 2 << 30 };
const MOST_ANSWER_BYTES: usize = 512 << 20;
const STACK_BYTES: usize = 16 << 20;
/// How often a parser at work is looked at.
const TICK: Duration = Duration::from_millis(25);
/// Starting a process costs more than most documents do, so a parser waits this long for another before it ends.
const PATIENCE: Duration = Duration::from_secs(10);

static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
static IDLE: Mutex<Vec<(Parser, Instant)>> = Mutex::new(Vec::new());

#[derive(Clone, Copy)]
struct Limits {
    time: Duration,
    memory: u64,
}

/// The first thing that a program calls. In a process that was started to parse, it never returns. A program that does
/// not call it parses in its own process, where only a panic is survived.
pub fn isolate_documents() {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT) {
        serve();
    }
    if let Ok(program) = std::env::current_exe() {
        PROGRAM.get_or_init(|| program);
    }
}

pub(super) fn extract(bytes: Vec<u8>, cancel: &Cancel) -> Result<Document, Stop> {
    cancel.check()?;
    let Some(program) = PROGRAM.get() else { return Ok(parse(bytes)?) };
    let mut parser = match idle_parser() {
        Some(parser) => parser,
        None => Parser::start(program, ARGUMENT).map_err(|_| SkipReason::Unreadable)?,
    };
    let outcome = parser.ask(bytes, LIMITS, cancel)?;
    IDLE.lock().push((parser, Instant::now()));
    Ok(outcome?)
}

/// One that is not about to end by itself.
fn idle_parser() -> Option<Parser> {
    let mut idle = IDLE.lock();
    idle.retain_mut(|(parser, since)| since.elapsed() < PATIENCE / 2 && matches!(parser.process.try_wait(), Ok(None)));
    idle.pop().map(|(parser, _)| parser)
}

/// One thread only listens, so that the process ends with the one that started it, whatever the parser is doing. It
/// also ends with the parser's thread, however that does.
fn serve() -> ! {
    #[cfg(windows)]
    crash_quietly();
    let (sender, documents) = mpsc::channel();
    let answer_each = move || {
        while let Ok(bytes) = documents.recv_timeout(PATIENCE) {
            let encode = |outcome: Outcome| postcard::to_vec(&outcome).expect("a Vec has room");
            let answer = Some(encode(parse(bytes))).filter(|answer| answer.len() <= MOST_ANSWER_BYTES);
            if send(&mut io::stdout(), &answer.unwrap_or_else(|| encode(Err(SkipReason::OverLimit)))).is_err() {
                break;
            }
        }
    };
    thread::spawn(move || {
        while receive(&mut io::stdin()).is_ok_and(|bytes| sender.send(bytes).is_ok()) {}
        std::process::exit(0)
    });
    _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(answer_each).map(thread::JoinHandle::join);
    std::process::exit(0)
}

/// Windows would hold a crashed parser for a dialog, and offer to send its memory, with the document, to Microsoft.
#[cfg(windows)]
fn crash_quietly() {
    const SEM_NOGPFAULTERRORBOX: u32 = 2;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn SetErrorMode(mode: u32) -> u32;
    }
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
}

struct Parser {
    process: Child,
    documents: Sender<Vec<u8>>,
    answers: Receiver<Vec<u8>>,
}

impl Parser {
    fn start(program: &Path, argument: &str) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.arg(argument).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        let mut process = command.spawn()?;
        let (mut to, mut from) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        let ((documents, to_send), (received, answers)) = (mpsc::channel(), mpsc::channel());
        let parser = Self { process, documents, answers };
        // Pipes block, and whoever asks must stay free to give up.
        thread::Builder::new().spawn(move || -> Option<()> {
            loop {
                send(&mut to, &to_send.recv().ok()?).ok()?;
                received.send(receive(&mut from).ok()?).ok()?;
            }
        })?;
        Ok(parser)
    }

    /// After an error the parser is of no more use.
    fn ask(&mut self, bytes: Vec<u8>, limits: Limits, cancel: &Cancel) -> Result<Outcome, Stop> {
        self.documents.send(bytes).map_err(|_| SkipReason::Unreadable)?;
        // Ticks are counted instead of the clock, which goes on while a laptop sleeps.
        for _ in 0..limits.time.as_millis() / TICK.as_millis() {
            match self.answers.recv_timeout(TICK) {
                Ok(answer) => return Ok(postcard::from_bytes(&answer).map_err(|_| SkipReason::Damaged)?),
                Err(RecvTimeoutError::Disconnected) => return Err(SkipReason::Damaged.into()),
                Err(RecvTimeoutError::Timeout) if self.memory() > limits.memory => break,
                Err(RecvTimeoutError::Timeout) => cancel.check()?,
            }
        }
        Err(SkipReason::OverLimit.into())
    }

    fn memory(&self) -> u64 {
        let (Ok(mut system), id) = (System::new(), Pid::from_u32(self.process.id())) else { return 0 };
        let only_memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, only_memory);
        system.process(id).map_or(0, sysinfo::Process::memory)
    }
}

impl Drop for Parser {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn send(pipe: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    pipe.write_all(&bytes.len().to_le_bytes())?;
    pipe.write_all(bytes)?;
    pipe.flush()
}

fn receive(pipe: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; size_of::<usize>()];
    pipe.read_exact(&mut length)?;
    let mut bytes = vec![0; usize::from_le_bytes(length)];
    pipe.read_exact(&mut bytes)?;
    Ok(bytes)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::Error;

    /// `sleep` stands for a parser that never answers.
    fn ask(seconds: &str, limits: Limits, cancel: &Cancel) -> Stop {
        Parser::start(Path::new("sleep"), seconds).unwrap().ask(vec![0; 1 << 20], limits, cancel).unwrap_err()
    }

    #[test]
    fn a_parser_is_stopped_at_each_limit_and_when_cancelled() {
        let cancel = Cancel::default();
        for limits in [Limits { time: 2 * TICK, ..LIMITS }, Limits { memory: 1, time: Duration::MAX }] {
            assert!(matches!(ask("600", limits, &cancel), Stop::Skipped(SkipReason::OverLimit)));
        }
        assert!(matches!(ask("0", LIMITS, &cancel), Stop::Skipped(SkipReason::Damaged)));
        cancel.cancel();
        assert!(matches!(ask("600", LIMITS, &cancel), Stop::Failed(Error::Cancelled)));
    }
}
