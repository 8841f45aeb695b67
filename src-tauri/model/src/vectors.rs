//! Vectors as they are kept and compared: a byte to a number.

pub(crate) fn normalize(vector: &mut [f32]) {
    let length = vector.iter().map(|number| number * number).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
    vector.iter_mut().for_each(|number| *number /= length);
}

/// A vector of length 1: a signed byte for each number, and then what one step of them is worth.
#[derive(Clone, Copy, Debug)]
pub struct Compact<'a>(pub &'a [u8]);

impl Compact<'_> {
    pub fn size(width: usize) -> usize {
        width + size_of::<f32>()
    }

    /// The bytes of the vector's direction.
    pub fn bytes(vector: &[f32]) -> Vec<u8> {
        let most = vector.iter().fold(f32::MIN_POSITIVE, |most, number| most.max(number.abs()));
        let steps = vector.iter().map(|number| (number * 127.0 / most + 0.5f32.copysign(*number)) as i8);
        let length = (steps.clone().map(|step| i32::from(step).pow(2)).sum::<i32>().max(1) as f32).sqrt();
        steps.map(i8::cast_unsigned).chain(length.recip().to_le_bytes()).collect()
    }

    pub fn cosine(self, other: Compact) -> f32 {
        let (Some((a, a_step)), Some((b, b_step))) = (self.0.split_last_chunk(), other.0.split_last_chunk()) else {
            return 0.0;
        };
        let products = a.iter().zip(b).map(|(a, b)| i32::from(a.cast_signed()) * i32::from(b.cast_signed()));
        products.sum::<i32>() as f32 * f32::from_le_bytes(*a_step) * f32::from_le_bytes(*b_step)
    }
}

/// The vector of each token of a text, in its context.
#[derive(Clone, Debug)]
pub struct TokenVectors {
    bytes: Vec<u8>,
    size: usize,
}

impl TokenVectors {
    pub(crate) fn new(states: &[f32], width: usize) -> Self {
        Self {
            bytes: states.chunks(width).map(Compact::bytes).collect::<Vec<_>>().concat(),
            size: Compact::size(width),
        }
    }

    pub fn memory(&self) -> usize {
        self.bytes.len()
    }

    /// For each of its tokens, the cosine of the other text's closest one.
    pub fn closest_in(&self, other: &Self) -> Vec<f32> {
        let closest =
            |own| other.bytes.chunks(self.size).map(|token| Compact(own).cosine(Compact(token))).fold(-1.0, f32::max);
        self.bytes.chunks(self.size).map(closest).collect()
    }
}
