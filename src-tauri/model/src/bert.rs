//! BERT's encoder. Its weights are rounded to small integers when it is loaded, and so is each token's state before it
//! meets them, which is where nearly all the time goes.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix, QuantParams};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::Matrix;
use rten_vecmath::{Gelu, MinMax, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};
use xxhash_rust::xxh3::Xxh3;

use crate::Result;
use crate::folder::Folder;
use crate::tensors::{Table, Tensors};

type Integers = GemmExecutor<u8, i8, i32>;

struct Linear {
    weights: PackedBMatrix<i8>,
    inputs: usize,
    /// For each output, what one step of its weights is worth.
    scales: Vec<f32>,
    bias: Vec<f32>,
}

struct Norm {
    scale: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

struct Layer {
    /// Queries, keys and values, side by side.
    attention: Linear,
    attended: Linear,
    attended_norm: Norm,
    widen: Linear,
    narrow: Linear,
    norm: Norm,
}

pub(crate) struct Bert {
    pub fingerprint: u64,
    tensors: Tensors,
    tokens: Table,
    /// With the first token type's vector added.
    positions: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
    width: usize,
    heads: usize,
}

struct Loader<'a> {
    tensors: &'a Tensors,
    folder: &'a Folder,
    hash: Xxh3,
}

impl Loader<'_> {
    fn norm(&self, name: &str) -> Result<Norm> {
        let shape = &self.folder.shape;
        let part = |part: &str| self.tensors.whole(&format!("{name}.LayerNorm.{part}"), 1, shape.hidden_size);
        Ok(Norm { scale: part("weight")?, bias: part("bias")?, epsilon: shape.layer_norm_eps.unwrap_or(1e-12) })
    }

    fn linear(&mut self, layer: &str, names: &[&str], inputs: usize, outputs: usize) -> Result<Linear> {
        let integers = Integers::new();
        // Without VNNI, two products are added in 16 bits, which leaves a weight only seven.
        let steps = if integers.may_saturate() { 63.0 } else { 127.0 };
        let (mut rounded, mut scales, mut bias) = (Vec::<i8>::new(), Vec::new(), Vec::new());
        for name in names {
            for row in self.tensors.whole(&format!("{layer}.{name}.weight"), outputs, inputs)?.chunks(inputs) {
                let (least, most) = MinMax::new(row).dispatch();
                let scale = most.max(-least).max(f32::MIN_POSITIVE) / steps;
                rounded.extend(row.iter().map(|weight| (weight / scale + 0.5f32.copysign(*weight)) as i8));
                self.hash.update(&most.to_le_bytes());
                scales.push(scale);
            }
            bias.extend(self.tensors.whole(&format!("{layer}.{name}.bias"), 1, outputs)?);
        }
        let weights = integers.prepack_b(Matrix::from_data([scales.len(), inputs], &rounded[..]).transposed());
        Ok(Linear { weights, inputs, scales, bias })
    }

    fn layer(&mut self, number: usize) -> Result<Layer> {
        let (width, wide) = (self.folder.shape.hidden_size, self.folder.shape.intermediate_size);
        let name = format!("encoder.layer.{number}");
        Ok(Layer {
            attention: self.linear(&format!("{name}.attention.self"), &["query", "key", "value"], width, width)?,
            attended: self.linear(&name, &["attention.output.dense"], width, width)?,
            attended_norm: self.norm(&format!("{name}.attention.output"))?,
            widen: self.linear(&name, &["intermediate.dense"], width, wide)?,
            narrow: self.linear(&name, &["output.dense"], wide, width)?,
            norm: self.norm(&format!("{name}.output"))?,
        })
    }
}

/// Memory that every layer uses again.
#[derive(Default)]
struct Scratch {
    rounded: Vec<u8>,
    sums: Vec<i32>,
}

/// Adding 2²³ leaves the rounded number in a float's lowest bits. Unlike `round` and `as`, that is vectorised on every
/// processor.
#[inline(always)]
fn nearest_byte(number: f32) -> u8 {
    (number.clamp(0.0, 255.0) + 8_388_608.0).to_bits() as u8
}

impl Linear {
    fn apply(&self, input: &[f32], output: &mut Vec<f32>, Scratch { rounded, sums }: &mut Scratch) {
        let (mut scales, mut zeros) = (Vec::new(), Vec::new());
        rounded.clear();
        for row in input.chunks(self.inputs) {
            let (least, most) = MinMax::new(row).dispatch();
            let scale = (most.max(0.0) - least.min(0.0)).max(1e-9) / 255.0;
            let zero = (-least / scale).round() as u8;
            let (steps, offset) = (scale.recip(), f32::from(zero));
            rounded.extend(row.iter().map(|state| nearest_byte(state * steps + offset)));
            scales.push(scale);
            zeros.push(zero);
        }
        let (rows, outputs) = (scales.len(), self.scales.len());
        sums.resize(sums.len().max(rows * outputs), 0);
        let sums = &mut sums[..rows * outputs];
        let rounded = GemmInputA::Unpacked(Matrix::from_data([rows, self.inputs], &rounded[..]));
        let options = GemmOptions { a_quant: Some(QuantParams { zero_point: &zeros }), ..GemmOptions::default() };
        Integers::new().gemm(sums, rounded, GemmInputB::Packed(&self.weights), options).expect("the shapes fit");

        output.clear();
        for (sums, row_scale) in sums.chunks(outputs).zip(scales) {
            let columns = sums.iter().zip(&self.scales).zip(&self.bias);
            output.extend(columns.map(|((&sum, scale), bias)| sum as f32 * row_scale * scale + bias));
        }
    }
}

impl Norm {
    fn add_and_apply(&self, states: &mut [f32], change: &[f32]) {
        let width = self.scale.len();
        states.iter_mut().zip(change).for_each(|(state, change)| *state += change);
        for row in states.chunks_mut(width) {
            let mean = Sum::new(row).dispatch() / width as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / width as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + self.epsilon).sqrt().recip(),
                element_scale: Some(&self.scale),
                bias: 0.0,
                element_bias: Some(&self.bias),
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}

impl Bert {
    pub fn read(folder: &Folder) -> Result<Self> {
        let (shape, tensors) = (&folder.shape, Tensors::open(&folder.transformer)?);
        let width = shape.hidden_size;
        let tokens = tensors.table("embeddings.word_embeddings.weight", width)?;
        let mut positions =
            tensors.whole("embeddings.position_embeddings.weight", shape.max_position_embeddings, width)?;
        let mut first_type = Vec::new();
        tensors.append(&tensors.table("embeddings.token_type_embeddings.weight", width)?, 0..1, &mut first_type)?;
        positions.iter_mut().zip(first_type.iter().cycle()).for_each(|(position, added)| *position += added);

        let mut loader = Loader { tensors: &tensors, folder, hash: Xxh3::new() };
        let norm = loader.norm("embeddings")?;
        let layers = (0..shape.num_hidden_layers).map(|number| loader.layer(number)).collect::<Result<_>>()?;
        let (fingerprint, heads) = (loader.hash.digest(), shape.num_attention_heads);
        Ok(Self { fingerprint, tensors, tokens, positions, norm, layers, width, heads })
    }

    /// The last state of each token of each text.
    pub fn run(&self, texts: &[Vec<u32>]) -> Result<Vec<f32>> {
        let mut states = Vec::new();
        for tokens in texts {
            let start = states.len();
            for &token in tokens {
                self.tensors.append(&self.tokens, token as usize..token as usize + 1, &mut states)?;
            }
            self.norm.add_and_apply(&mut states[start..], &self.positions);
        }
        let (mut wide, mut change, mut attended) = (Vec::new(), Vec::new(), vec![0.0; states.len()]);
        let scratch = &mut Scratch::default();
        for layer in &self.layers {
            layer.attention.apply(&states, &mut wide, scratch);
            let mut start = 0;
            for tokens in texts {
                let end = start + tokens.len() * self.width;
                self.attend(&wide[3 * start..3 * end], &mut attended[start..end]);
                start = end;
            }
            layer.attended.apply(&attended, &mut change, scratch);
            layer.attended_norm.add_and_apply(&mut states, &change);
            layer.widen.apply(&states, &mut wide, scratch);
            Gelu {}.map_mut(&mut wide);
            layer.narrow.apply(&wide, &mut change, scratch);
            layer.norm.add_and_apply(&mut states, &change);
        }
        Ok(states)
    }

    /// For one text. Each row of `projected` is a token's query, key and value.
    fn attend(&self, projected: &[f32], attended: &mut [f32]) {
        let (count, size, floats) = (attended.len() / self.width, self.width / self.heads, GemmExecutor::<f32>::new());
        let (mut weights, mut mixed) = (vec![0.0; count * count], vec![0.0; count * size]);
        let multiply = |product: &mut [f32], a: Matrix, b: Matrix, alpha: f32| {
            let options = GemmOptions { alpha, ..GemmOptions::default() };
            floats.gemm(product, GemmInputA::Unpacked(a), GemmInputB::Unpacked(b), options).expect("the shapes fit");
        };
        for head in (0..self.width).step_by(size) {
            let [queries, keys, values] = [0, 1, 2].map(|part| {
                let numbers = &projected[part * self.width + head..];
                Matrix::from_slice_with_strides([count, size], numbers, [3 * self.width, 1]).expect("the shapes fit")
            });
            multiply(&mut weights, queries, keys.transposed(), (size as f32).sqrt().recip());
            for row in weights.chunks_mut(count) {
                Softmax::new_mut(row).dispatch();
            }
            multiply(&mut mixed, Matrix::from_data([count, count], &weights[..]), values, 1.0);
            for (row, mixed) in attended.chunks_mut(self.width).zip(mixed.chunks(size)) {
                row[head..head + size].copy_from_slice(mixed);
            }
        }
    }
}
