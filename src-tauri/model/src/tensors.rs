//! The numbers in `model.safetensors`, read when they are asked for. Four fifths of a multilingual model are its table
//! of tokens, which thus stays on disk.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use serde::Deserialize;
use serde_json::Value;

use crate::folder::unreadable;
use crate::{Refusal, Result};

const FILE: &str = "model.safetensors";
const LONGEST_HEADER: u64 = 16 << 20;

#[derive(Deserialize)]
struct Entry {
    dtype: String,
    shape: Vec<usize>,
    data_offsets: [u64; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Precision {
    Single,
    Half,
    Brain,
}

/// Where a tensor is in the file. A vector is one row.
#[derive(Clone, Copy)]
pub(crate) struct Table {
    start: u64,
    precision: Precision,
    pub rows: usize,
    columns: usize,
}

impl Table {
    fn row_bytes(&self) -> usize {
        self.columns * if self.precision == Precision::Single { 4 } else { 2 }
    }
}

pub(crate) struct Tensors {
    file: Mutex<File>,
    entries: HashMap<String, Value>,
    /// Where the header ends, and where the file does.
    data: std::ops::Range<u64>,
}

fn damaged(detail: impl ToString) -> Refusal {
    Refusal::damaged(FILE, detail)
}

impl Tensors {
    pub fn open(folder: &Path) -> Result<Self> {
        let mut file = File::open(folder.join(FILE)).map_err(|error| unreadable(FILE, &error))?;
        let mut length = [0; 8];
        file.read_exact(&mut length).map_err(damaged)?;
        let length = u64::from_le_bytes(length);
        if length > LONGEST_HEADER {
            // As the few lines are that Git leaves in place of a large file.
            return Err(damaged("not safetensors"));
        }
        let mut header = vec![0; length as usize];
        file.read_exact(&mut header).map_err(damaged)?;
        let entries: HashMap<String, Value> = serde_json::from_slice(&header).map_err(damaged)?;
        let usual =
            |name: &str| name.trim_start_matches("bert.").replace(".gamma", ".weight").replace(".beta", ".bias");
        let entries = entries.into_iter().map(|(name, entry)| (usual(&name), entry)).collect();
        let data = 8 + length..file.metadata().map_err(damaged)?.len();
        Ok(Self { file: Mutex::new(file), entries, data })
    }

    pub fn table(&self, name: &str, columns: usize) -> Result<Table> {
        let entry = self.entries.get(name).ok_or_else(|| damaged(format!("no {name}")))?;
        let Entry { dtype, shape, data_offsets: [start, end] } = Entry::deserialize(entry).map_err(damaged)?;
        let precision = match &dtype[..] {
            "F32" => Precision::Single,
            "F16" => Precision::Half,
            "BF16" => Precision::Brain,
            _ => return Err(Refusal::unsupported(format!("dtype: {dtype}"))),
        };
        let rows = match shape[..] {
            [length] if length == columns => 1,
            [rows, length] if length == columns && rows > 0 => rows,
            _ => return Err(damaged(format!("the shape of {name}"))),
        };
        let table = Table { start: self.data.start.saturating_add(start), precision, rows, columns };
        let fits = end <= self.data.end - self.data.start && columns as u64 <= end;
        if !fits || end.checked_sub(start) != (rows as u64).checked_mul(table.row_bytes() as u64) {
            return Err(damaged("cut short"));
        }
        Ok(table)
    }

    pub fn whole(&self, name: &str, rows: usize, columns: usize) -> Result<Vec<f32>> {
        let table = self.table(name, columns)?;
        if table.rows != rows {
            return Err(damaged(format!("the shape of {name}")));
        }
        let mut numbers = Vec::new();
        self.append(&table, 0..rows, &mut numbers)?;
        Ok(numbers)
    }

    pub fn append(&self, table: &Table, rows: std::ops::Range<usize>, numbers: &mut Vec<f32>) -> Result<()> {
        if rows.end > table.rows {
            return Err(damaged("fewer tokens than tokenizer.json has"));
        }
        let mut bytes = vec![0; rows.len() * table.row_bytes()];
        {
            let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
            file.seek(SeekFrom::Start(table.start + (rows.start * table.row_bytes()) as u64)).map_err(damaged)?;
            file.read_exact(&mut bytes).map_err(damaged)?;
        }
        let halves = bytes.as_chunks().0.iter().map(|&two| u32::from(u16::from_le_bytes(two)));
        match table.precision {
            Precision::Single => numbers.extend(bytes.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four))),
            Precision::Brain => numbers.extend(halves.map(|half| f32::from_bits(half << 16))),
            // The exponent's bias is 15, where a single's is 127.
            Precision::Half => numbers.extend(
                halves.map(|half| f32::from_bits((half & 0x8000) << 16 | (half & 0x7FFF) << 13) * 2f32.powi(112)),
            ),
        }
        Ok(())
    }
}
