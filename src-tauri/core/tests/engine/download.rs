//! Downloading a model from a server of the test's own, which fails, stalls and lies.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use labsearch_core::recall::download::{Download, ModelFile};
use labsearch_core::{Cancel, Error, Result};
use tempfile::TempDir;

use Reply::*;

const CONTENT: &[u8] = b"hello world";
const PARTS: [ModelFile; 1] =
    [ModelFile { name: "a/b", bytes: 11, sha256: "b94d27b9934d3e08a52e52d7da7dabfac484efe37a5380ee9088f7ace2efcde9" }];

#[derive(Clone, Copy)]
enum Reply {
    Right,
    Fails,
    /// After so many bytes.
    Breaks(usize),
    Stalls(usize),
    /// Sends this as the whole file, whatever was asked for.
    Whole(&'static [u8]),
}

struct Server {
    download: Download<'static>,
    /// The byte that each request began at.
    asked: Receiver<usize>,
    folder: TempDir,
}

impl Server {
    fn new(replies: &'static [Reply]) -> Self {
        let (listener, (sender, asked)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
        let address = format!("http://{}", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            let mut stalled = Vec::new();
            for (reply, mut stream) in replies.iter().zip(listener.incoming().flatten()) {
                let head: Vec<_> = BufReader::new(&stream)
                    .lines()
                    .map_while(|line| line.ok().filter(|line| !line.is_empty()))
                    .collect();
                let range = head.iter().find_map(|line| line.strip_prefix("range: bytes=")).unwrap();
                let from: usize = range.trim_end_matches('-').parse().unwrap();
                sender.send(from).unwrap();
                let rest = &CONTENT[from..];
                let (status, promised, sent) = match *reply {
                    Right => (206, rest.len(), rest),
                    Fails => (503, 0, &[][..]),
                    Breaks(bytes) | Stalls(bytes) => (206, rest.len(), &rest[..bytes]),
                    Whole(content) => (200, content.len(), content),
                };
                let head = format!("HTTP/1.1 {status} X\r\nContent-Length: {promised}\r\n\r\n");
                stream.write_all(&[head.as_bytes(), sent].concat()).unwrap();
                stalled.extend(matches!(reply, Stalls(_)).then_some(stream));
            }
        });
        let download = Download { address, parts: &PARTS, patience: Duration::from_secs(2) };
        Self { download, asked, folder: TempDir::new().unwrap() }
    }

    fn fetch(&self) -> Result<()> {
        self.download.to(self.folder.path(), &Cancel::default())
    }

    fn file(&self) -> Option<Vec<u8>> {
        fs::read(self.folder.path().join("a/b")).ok()
    }

    fn held(&self) -> u64 {
        self.download.bytes_in(self.folder.path())
    }
}

#[test]
fn it_goes_on_from_where_a_server_failed_broke_off_or_stalled_and_fetches_nothing_twice() {
    let server = Server::new(&[Fails, Breaks(3), Stalls(2), Right]);
    assert_eq!((server.fetch(), server.fetch()), (Ok(()), Ok(())));
    assert_eq!(server.file().unwrap(), CONTENT);
    assert_eq!(server.asked.try_iter().collect::<Vec<_>>(), [0, 0, 3, 5]);
}

#[test]
fn it_begins_again_for_a_server_that_cannot_resume() {
    let server = Server::new(&[Breaks(4), Whole(CONTENT)]);
    assert_eq!((server.fetch(), server.file().unwrap()), (Ok(()), CONTENT.into()));
}

#[test]
fn it_gives_up_on_a_server_that_brings_it_no_further_and_keeps_what_it_has() {
    let server = Server::new(&[Breaks(4), Fails, Breaks(0), Fails, Right]);
    assert!(matches!(server.fetch(), Err(Error::DownloadFailed { detail }) if detail.contains("503")));
    assert_eq!((server.file(), server.held()), (None, 4));
    assert_eq!((server.fetch(), server.held()), (Ok(()), 11));
}

#[test]
fn nothing_is_kept_of_other_content_or_of_too_much() {
    let server = Server::new(&[Whole(b"hello wurld"), Whole(b"hello world, and more"), Right]);
    for _ in 0..2 {
        assert_eq!(server.fetch(), Err(Error::DownloadWrong { file: "a/b".into() }));
        assert_eq!((server.file(), server.held()), (None, 0));
    }
    assert_eq!(server.fetch(), Ok(()));
}

#[test]
fn a_file_that_was_damaged_later_is_fetched_again() {
    let server = Server::new(&[Right, Right]);
    server.fetch().unwrap();
    fs::write(server.folder.path().join("a/b"), "hello wurld").unwrap();
    assert_eq!((server.fetch(), server.file().unwrap()), (Ok(()), CONTENT.into()));
}

#[test]
fn it_can_be_cancelled_while_the_server_stalls() {
    let (mut server, cancel) = (Server::new(&[Stalls(6), Right]), Cancel::default());
    server.download.patience = Duration::from_secs(600);
    let (download, folder) = (&server.download, server.folder.path());
    std::thread::scope(|scope| {
        let fetching = scope.spawn(|| download.to(folder, &cancel));
        crate::model::eventually("six bytes have come", || download.bytes_in(folder) == 6);
        cancel.cancel();
        assert_eq!(fetching.join().unwrap(), Err(Error::Cancelled));
    });
    assert_eq!((server.fetch(), server.asked.try_iter().last()), (Ok(()), Some(6)));
}
