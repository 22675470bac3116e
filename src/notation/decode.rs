//! Bytes to text. chardetng guesses the encoding, once for an input, and encoding_rs decodes.

use std::borrow::Cow;
use std::fmt;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding};

/// How much of a stream the guess rests on.
const SAMPLE: usize = 4096;

/// The text in `bytes`, which may be UTF-8, UTF-16 with a byte order mark, or a code page such as
/// CP949. The guess leans to Korean, since the judge reads students' file names with it.
#[doc(hidden)]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    guess(bytes, true, Some(b"kr")).decode(bytes).0
}

fn guess(bytes: &[u8], is_last: bool, country: Option<&[u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_last);
    detector.guess(country, Utf8Detection::Allow)
}

/// [`decode`] for a stream. ASCII says nothing of the encoding, so the sample starts after it.
#[derive(Default)]
pub(super) struct Decoding {
    /// Bytes that wait for the guess.
    sample: Vec<u8>,
    decoder: Option<Decoder>,
}

impl Decoding {
    /// The next bytes as UTF-8, as far as they need not wait.
    pub(super) fn feed<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        let is_all_ascii_so_far = self.sample.is_empty() && self.decoder.is_none();
        let ascii = if is_all_ascii_so_far { Encoding::ascii_valid_up_to(bytes) } else { 0 };
        let (ascii, rest) = bytes.split_at(ascii);
        self.sample.extend_from_slice(rest);
        if self.decoder.is_none() && self.sample.len() < SAMPLE {
            return ascii.into();
        }
        [ascii, &self.flush(false)].concat().into()
    }

    /// The bytes that waited, as UTF-8.
    pub(super) fn flush(&mut self, is_last: bool) -> Vec<u8> {
        let bytes = std::mem::take(&mut self.sample);
        let sample = &bytes[..bytes.len().min(SAMPLE)];
        let decoder =
            self.decoder.get_or_insert_with(|| guess(sample, is_last, None).new_decoder());
        let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0);
        let mut text = String::with_capacity(room);
        let _ = decoder.decode_to_string(&bytes, &mut text, is_last);
        text.into_bytes()
    }

    pub(super) fn holds_a_line(&self) -> bool {
        self.sample.contains(&b'\n')
    }

    /// Whether ASCII that came next would pass through as it is, and at once.
    pub(super) fn passes_ascii(&self) -> bool {
        let is_compatible = |decoder: &Decoder| decoder.encoding().is_ascii_compatible();
        self.sample.is_empty() && self.decoder.as_ref().is_none_or(is_compatible)
    }
}

impl fmt::Debug for Decoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Decoding")
    }
}
