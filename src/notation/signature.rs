//! Files that are not text, known by their first bytes.

use super::ReadError;
use super::faults::{DOCUMENT, PICTURE, Wording};

/// The bytes that are enough to tell.
pub(super) const LENGTH: usize = 12;

/// A `?` stands for any byte.
const SIGNATURES: [(&[u8], Wording); 15] = [
    (b"\x89PNG", PICTURE),
    (b"\xff\xd8\xff", PICTURE),
    (b"GIF87a", PICTURE),
    (b"GIF89a", PICTURE),
    (b"II*\0", PICTURE),
    (b"MM\0*", PICTURE),
    (b"BM????\0\0\0\0", PICTURE),
    (b"<svg", PICTURE),
    (b"????ftypavif", PICTURE),
    (b"????ftypheic", PICTURE),
    (b"RIFF????WEBP", PICTURE),
    (b"{\\rtf", DOCUMENT),
    (b"%PDF-", DOCUMENT),
    // The containers of today's office files, and of the older ones.
    (b"PK\x03\x04", DOCUMENT),
    (b"\xd0\xcf\x11\xe0", DOCUMENT),
];

/// Why a file that starts with `head` cannot be read.
pub(super) fn refusal(head: &[u8]) -> Option<ReadError> {
    let matches = |signature: &[u8]| {
        let mut bytes = signature.iter().zip(head);
        head.len() >= signature.len() && bytes.all(|(&ours, &byte)| ours == b'?' || ours == byte)
    };
    SIGNATURES.iter().find(|(signature, _)| matches(signature)).map(|(_, fault)| fault.with(&[]))
}
