//! Fetching the default model. It is the only use of the network, and happens only when the user asks.
//!
//! Nothing is sent but the names of the model's files. Their sizes and checksums are fixed here, so a mirror need not be
//! trusted.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde::Deserialize;
use sha2::{Digest, Sha256};
use ts_rs::TS;
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use crate::{Cancel, Error, Result};

pub const NAME: &str = "paraphrase-multilingual-MiniLM-L12-v2";
const REVISION: &str = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42";
/// `modules.json` comes last, since a folder is no model without it.
const PARTS: [ModelFile; 6] = [
    part("config.json", 645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
    part("sentence_bert_config.json", 53, "70f4448f31320443fe3557cacea5abf2dcc4915dda8c80646bec9f3bb0aa5a1f"),
    part("1_Pooling/config.json", 190, "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23"),
    part("tokenizer.json", 9_081_518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"),
    part("model.safetensors", 470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"),
    part("modules.json", 229, "8f4b264b80206c830bebbdcae377e137925650a433b689343a63bdc9b3145460"),
];
/// It gives up after so many requests in a row that bring it no further.
const MOST_ATTEMPTS: usize = 3;
/// A request that was given up on ends by itself after this. One that is only slow is taken up where it was.
const LONGEST_REQUEST: Duration = Duration::from_secs(3600);
const MOMENT: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum ModelSource {
    /// Or the site that `HF_ENDPOINT` names, as in Hugging Face's own tools.
    HuggingFace,
    /// Hugging Face is blocked in much of China.
    Mirror,
}

#[derive(Clone, Copy, Debug)]
pub struct ModelFile<'a> {
    pub name: &'a str,
    pub bytes: u64,
    pub sha256: &'a str,
}

const fn part(name: &'static str, bytes: u64, sha256: &'static str) -> ModelFile<'static> {
    ModelFile { name, bytes, sha256 }
}

pub struct Download<'a> {
    /// What stands before each part's name.
    pub address: String,
    pub parts: &'a [ModelFile<'a>],
    /// How long a server may send nothing.
    pub patience: Duration,
}

/// What a request brings.
enum Received {
    /// The server sends the file from its start, whatever was asked for.
    FromStart,
    Bytes(Vec<u8>),
}

fn failed(detail: impl ToString) -> Error {
    Error::DownloadFailed { detail: detail.to_string() }
}

impl Download<'_> {
    pub fn of_default_model(source: ModelSource) -> Self {
        let site = match source {
            ModelSource::HuggingFace => {
                std::env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".into())
            }
            ModelSource::Mirror => "https://hf-mirror.com".into(),
        };
        let address = format!("{}/sentence-transformers/{NAME}/resolve/{REVISION}", site.trim_end_matches('/'));
        Self { address, parts: &PARTS, patience: Duration::from_secs(20) }
    }

    pub fn bytes(&self) -> u64 {
        self.parts.iter().map(|part| part.bytes).sum()
    }

    /// How many of them earlier downloads have left in `folder`.
    pub fn bytes_in(&self, folder: &Path) -> u64 {
        let size = |name: &str| fs::metadata(folder.join(name)).ok().map(|metadata| metadata.len());
        let held = |part: &ModelFile| size(part.name).or_else(|| size(&unfinished(part))).unwrap_or(0).min(part.bytes);
        self.parts.iter().map(held).sum()
    }

    /// Goes on from what `folder` has. A file gets its name only once its checksum is right.
    pub fn to(&self, folder: &Path, cancel: &Cancel) -> Result<()> {
        let cannot_write = |error: std::io::Error| Error::cannot_write(folder, &error);
        fs::create_dir_all(folder).map_err(cannot_write)?;
        let lock = File::create(folder.join(".lock")).map_err(cannot_write)?;
        while let Err(refusal) = lock.try_lock() {
            if let fs::TryLockError::Error(error) = refusal {
                return Err(cannot_write(error));
            }
            cancel.check()?;
            std::thread::sleep(MOMENT);
        }
        for part in self.parts {
            let (path, unfinished) = (folder.join(part.name), folder.join(unfinished(part)));
            if has_checksum(&path, part, cancel)? {
                continue;
            }
            let _ = fs::remove_file(&path);
            fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(cannot_write)?;
            let file = File::options().create(true).write(true).truncate(false).open(&unfinished);
            self.fill(file.map_err(cannot_write)?, part, cannot_write, cancel)?;
            if !has_checksum(&unfinished, part, cancel)? {
                fs::remove_file(&unfinished).map_err(cannot_write)?;
                return Err(Error::DownloadWrong { file: part.name.into() });
            }
            fs::rename(&unfinished, &path).map_err(cannot_write)?;
        }
        Ok(())
    }

    fn fill(
        &self,
        mut file: File,
        part: &ModelFile,
        cannot_write: impl Fn(std::io::Error) -> Error,
        cancel: &Cancel,
    ) -> Result<()> {
        let mut held = file.seek(std::io::SeekFrom::End(0)).map_err(&cannot_write)?;
        let (mut furthest, mut attempts) = (held, 0);
        while held < part.bytes {
            let pieces = request(format!("{}/{}", self.address, part.name), held);
            let failure = loop {
                match self.next(&pieces, cancel)? {
                    Ok(Received::FromStart) => {
                        held = file.set_len(0).and_then(|()| file.rewind()).map(|()| 0).map_err(&cannot_write)?
                    }
                    Ok(Received::Bytes(bytes)) => {
                        file.write_all(&bytes).map_err(&cannot_write)?;
                        held += bytes.len() as u64;
                    }
                    Err(failure) => break failure,
                }
                if held >= part.bytes {
                    return file.sync_all().map_err(cannot_write);
                }
            };
            (attempts, furthest) = (if held > furthest { 0 } else { attempts + 1 }, furthest.max(held));
            if attempts == MOST_ATTEMPTS {
                return Err(failure);
            }
            std::thread::sleep(self.patience / 100);
        }
        Ok(())
    }

    /// The inner error ends only this request.
    fn next(&self, pieces: &Receiver<Result<Received>>, cancel: &Cancel) -> Result<Result<Received>> {
        let started = Instant::now();
        while started.elapsed() < self.patience {
            cancel.check()?;
            match pieces.recv_timeout(MOMENT) {
                Ok(piece) => return Ok(piece),
                Err(RecvTimeoutError::Disconnected) => return Ok(Err(failed("cut short"))),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Ok(Err(failed("timeout")))
    }
}

/// Removes a downloaded model, or what there is of one.
pub fn delete(folder: &Path) -> Result<()> {
    fs::remove_dir_all(folder).map_err(|error| Error::cannot_write(folder, &error))
}

fn unfinished(part: &ModelFile) -> String {
    format!("{}.part", part.name)
}

fn has_checksum(path: &Path, part: &ModelFile, cancel: &Cancel) -> Result<bool> {
    let Ok(mut file) = File::open(path) else { return Ok(false) };
    let (mut hash, mut buffer) = (Sha256::new(), vec![0; 1 << 20]);
    while let Ok(read @ 1..) = file.read(&mut buffer) {
        cancel.check()?;
        hash.update(&buffer[..read]);
    }
    Ok(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect::<String>() == part.sha256)
}

/// On a thread of its own, since a read that hangs cannot be interrupted.
fn request(address: String, from: u64) -> Receiver<Result<Received>> {
    let (sender, pieces) = mpsc::sync_channel(4);
    let receive = move |send: &dyn Fn(Received) -> Result<()>| {
        let response = agent().get(&address).header("Range", format!("bytes={from}-")).call().map_err(failed)?;
        if response.status() != 206 {
            send(Received::FromStart)?;
        }
        let (mut body, mut buffer) = (response.into_body().into_reader(), vec![0; 64 << 10]);
        while let read @ 1.. = body.read(&mut buffer).map_err(failed)? {
            send(Received::Bytes(buffer[..read].into()))?;
        }
        Ok(())
    };
    std::thread::spawn(move || {
        if let Err(failure) = receive(&|piece| sender.send(Ok(piece)).map_err(|_| Error::Cancelled)) {
            let _ = sender.send(Err(failure));
        }
    });
    pieces
}

/// It uses the system's certificates and proxy.
fn agent() -> Agent {
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    #[cfg(target_os = "linux")]
    #[allow(deprecated, reason = "it lacks post-quantum keys, which public files with known checksums do not need")]
    let tls = tls.unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into());
    #[cfg(not(target_os = "linux"))]
    let tls = tls.provider(ureq::tls::TlsProvider::NativeTls);
    Agent::config_builder().tls_config(tls.build()).timeout_global(Some(LONGEST_REQUEST)).build().new_agent()
}
