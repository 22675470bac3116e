//! Character encodings: UTF-16 for a whole input, and legacy code pages line by line.

use std::borrow::Cow;
use std::fmt;

use encoding_rs::{Decoder, EUC_KR, SHIFT_JIS, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Turns UTF-16 into UTF-8, and lets everything else through.
#[derive(Default)]
pub(crate) enum Transcoder {
    /// Waiting for the first two bytes.
    #[default]
    Unknown,
    OneByte(u8),
    Utf16(Decoder),
    Plain,
}

impl Transcoder {
    pub(crate) fn transcode<'a>(&mut self, bytes: &'a [u8], is_last: bool) -> Cow<'a, [u8]> {
        match (&mut *self, bytes) {
            (Transcoder::Plain, _) | (Transcoder::Unknown, []) => bytes.into(),
            (Transcoder::Utf16(decoder), _) => {
                let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
                let _ = decoder.decode_to_string(bytes, &mut text, is_last);
                text.into_bytes().into()
            }
            (&mut Transcoder::OneByte(first), _) => {
                *self = Transcoder::Unknown;
                self.transcode(&[&[first], bytes].concat(), is_last).into_owned().into()
            }
            (Transcoder::Unknown, &[first]) if !is_last => {
                *self = Transcoder::OneByte(first);
                Cow::default()
            }
            (Transcoder::Unknown, _) => {
                // Without a byte order mark, UTF-16 shows in the zero half of its first letter.
                *self = match bytes {
                    [0xff, 0xfe, ..] | [1..=255, 0, ..] => Transcoder::Utf16(UTF_16LE.new_decoder_with_bom_removal()),
                    [0xfe, 0xff, ..] | [0, 1..=255, ..] => Transcoder::Utf16(UTF_16BE.new_decoder_with_bom_removal()),
                    _ => Transcoder::Plain,
                };
                self.transcode(bytes, is_last)
            }
        }
    }
}

impl fmt::Debug for Transcoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Transcoder")
    }
}

/// A line as text. One that is not UTF-8 is tried in Korean, Japanese and Western code pages:
/// the first in which it `makes_sense` wins, or else the first in which it is valid.
pub(super) fn decode(bytes: &[u8], makes_sense: impl Fn(&str) -> bool) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let readings = [EUC_KR, SHIFT_JIS, WINDOWS_1252]
        .into_iter()
        .filter_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes));
    let best = readings.min_by_key(|text| !makes_sense(text));
    best.unwrap_or_else(|| String::from_utf8_lossy(bytes))
}

/// A line saved from a terminal, with spaces in place of its colour codes so that columns keep their numbers.
pub(super) fn without_colors(mut text: Cow<'_, str>) -> Cow<'_, str> {
    let mut searched = 0;
    while let Some(start) = text[searched..].find('\x1b').map(|found| searched + found) {
        let parameters = text[start + 1..].strip_prefix('[').unwrap_or_default();
        let rest = parameters.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ';');
        if rest.starts_with('m') {
            let code = start..text.len() - rest.len() + 1;
            text.to_mut().replace_range(code.clone(), &" ".repeat(code.len()));
        }
        searched = start + 1;
    }
    text
}
