//! Pixels as a sixel image.
//!
//! A general encoder fits a palette to each image and dithers, which takes most of the time that a key may take,
//! and gives neighbouring tiles slightly different shades. A board has only a few flat colours, so these are
//! kept exactly, and only the pixels along edges are rounded.

use std::fmt::Write;

/// The most colours that terminals keep for one image.
const REGISTERS: usize = 256;
/// A band is as many rows as one character paints.
pub const BAND: usize = 6;
/// This many equal pixels in a row are a flat colour, and not an edge.
const FLAT: usize = 4;
const UNSET: u16 = u16::MAX;

type Pixel = [u8; 4];

struct Palette {
    colours: Vec<[u8; 3]>,
    /// The register of each flat colour, and of each colour rounded to sixteen levels.
    flats: Vec<(Pixel, u8)>,
    rounded: Vec<u16>,
}

/// What one colour paints in a band, and the column that it has reached.
#[derive(Clone, Default)]
struct Strip {
    text: String,
    column: usize,
}

impl Palette {
    fn flat(&mut self, pixel: Pixel) -> u8 {
        if let Some(&(_, register)) = self.flats.iter().find(|(known, _)| *known == pixel) {
            return register;
        }
        let register = self.add([pixel[0], pixel[1], pixel[2]]);
        self.flats.push((pixel, register));
        register
    }

    fn edge(&mut self, [red, green, blue, _]: Pixel) -> u8 {
        let levels = [red, green, blue].map(|channel| ((u16::from(channel) + 8) / 17) as u8);
        let slot = levels.iter().fold(0, |slot, &level| slot * 16 + usize::from(level));
        if self.rounded[slot] == UNSET {
            self.rounded[slot] = self.add(levels.map(|level| level * 17)).into();
        }
        self.rounded[slot] as u8
    }

    /// A new register, or once they are all taken the nearest.
    fn add(&mut self, colour: [u8; 3]) -> u8 {
        if self.colours.len() < REGISTERS {
            self.colours.push(colour);
            return (self.colours.len() - 1) as u8;
        }
        let distance = |known: [u8; 3]| -> u32 { (0..3).map(|i| u32::from(known[i].abs_diff(colour[i])).pow(2)).sum() };
        (0..REGISTERS).min_by_key(|&register| distance(self.colours[register])).unwrap_or(0) as u8
    }
}

impl Strip {
    /// Paints the rows in `bits` in `count` columns from `column` on.
    fn paint(&mut self, column: usize, bits: u8, count: usize) {
        self.repeat(0, column - self.column);
        self.repeat(bits, count);
        self.column = column + count;
    }

    fn repeat(&mut self, bits: u8, count: usize) {
        let symbol = char::from(b'?' + bits);
        if count > 3 {
            self.text.push('!');
            self.text.push_str(itoa::Buffer::new().format(count));
            self.text.push(symbol);
        } else {
            self.text.extend(std::iter::repeat_n(symbol, count));
        }
    }
}

/// The registers of an image's pixels. Flat colours go first, so that none of them finds the palette full.
fn registers(pixels: &[Pixel], palette: &mut Palette) -> Vec<u8> {
    let runs = || pixels.chunk_by(|a, b| a == b);
    for run in runs().filter(|run| run.len() >= FLAT) {
        palette.flat(run[0]);
    }
    let mut registers = Vec::with_capacity(pixels.len());
    for run in runs() {
        let is_flat = run.len() >= FLAT || palette.flats.iter().any(|&(flat, _)| flat == run[0]);
        let register = if is_flat { palette.flat(run[0]) } else { palette.edge(run[0]) };
        registers.resize(registers.len() + run.len(), register);
    }
    registers
}

/// The escape sequence for opaque RGBA pixels.
pub fn encode(rgba: &[u8], width: usize) -> String {
    let mut palette = Palette { colours: Vec::new(), flats: Vec::new(), rounded: vec![UNSET; 16 * 16 * 16] };
    let registers = registers(rgba.as_chunks().0, &mut palette);
    // The 1 leaves alone what is not painted, such as the rows by which the last band overhangs.
    let mut text = format!("\x1bP0;1q\"1;1;{width};{}", registers.len() / width);
    for (register, colour) in palette.colours.iter().enumerate() {
        let [red, green, blue] = colour.map(|channel| (u16::from(channel) * 100 + 127) / 255);
        let _ = write!(text, "#{register};2;{red};{green};{blue}");
    }
    let mut strips = vec![Strip::default(); palette.colours.len()];
    for (index, band) in registers.chunks(BAND * width).enumerate() {
        if index > 0 {
            text.push('-');
        }
        paint_band(band, width, &mut strips);
        for (register, strip) in strips.iter_mut().enumerate().filter(|(_, strip)| strip.column > 0) {
            let _ = write!(text, "#{register}{}$", strip.text);
            strip.text.clear();
            strip.column = 0;
        }
    }
    text + "\x1b\\"
}

/// Adds a band to the strip of each colour in it. A column's top row is its lowest bit.
///
/// Ten columns of two red pixels over four blue ones give red ten times `0b000011`, and blue ten times `0b111100`.
fn paint_band(band: &[u8], width: usize, strips: &mut [Strip]) {
    let rows = band.len() / width;
    let mut columns = vec![[0; BAND]; width];
    for (row, registers) in band.chunks(width).enumerate() {
        for (column, &register) in columns.iter_mut().zip(registers) {
            column[row] = register;
        }
    }
    let mut start = 0;
    for alike in columns.chunk_by(|a, b| a == b) {
        let column = &alike[0][..rows];
        for (row, &register) in column.iter().enumerate() {
            if !column[..row].contains(&register) {
                let bits = (row..rows).map(|row| u8::from(column[row] == register) << row).sum();
                strips[usize::from(register)].paint(start, bits, alike.len());
            }
        }
        start += alike.len();
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn another_decoder_gets_flat_colours_within_a_percent_and_edges_nearly() {
        let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        for (width, height) in [(1, 1), (37, 5), (64, 13), (200, 60)] {
            // Runs of a few flat colours, and between them single greys.
            let flats: Vec<Pixel> = (0..5).map(|_| [random.random(), random.random(), random.random(), 255]).collect();
            let mut pixels: Vec<(Pixel, u8)> = Vec::new();
            while pixels.len() < width * height + FLAT {
                let grey: u8 = random.random();
                pixels.push(([grey, grey, grey, 255], 10));
                pixels.extend(vec![(flats[random.random_range(0..5)], 2); random.random_range(FLAT..40)]);
            }
            pixels.truncate(width * height);
            let rgba: Vec<u8> = pixels.iter().flat_map(|&(pixel, _)| pixel).collect();
            let decoded = icy_sixel::SixelImage::decode(encode(&rgba, width).as_bytes()).unwrap();
            assert_eq!(decoded.width, width);
            for ((pixel, tolerance), shown) in pixels.iter().zip(decoded.pixels.chunks(4)) {
                assert!(pixel.iter().zip(shown).all(|(ours, theirs)| ours.abs_diff(*theirs) <= *tolerance));
            }
        }
    }
}
