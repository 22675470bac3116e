//! Where one message ends and the next begins.

use std::io::{self, BufRead, ErrorKind, Read};

const LONGEST_LINE: usize = 1 << 16;
const LONGEST_PACKET: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    /// One JSON object a line
    Json,
    /// That of puyoai's `duel`
    Puyoai,
}

impl Protocol {
    /// A message as it is sent.
    pub fn frame(self, message: &str) -> Vec<u8> {
        match self {
            Protocol::Json => [message.as_bytes(), b"\n"].concat(),
            Protocol::Puyoai => {
                [&(message.len() as u32).to_le_bytes(), message.as_bytes()].concat()
            }
        }
    }

    /// The next message, or `None` at the end of the input.
    pub fn read(self, input: &mut impl BufRead) -> io::Result<Option<String>> {
        if input.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let bytes = match self {
            Protocol::Json => line(input)?,
            Protocol::Puyoai => packet(input)?,
        };
        Ok(Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned()))
    }
}

/// Blank lines before it count towards its length, so that endless ones are refused too.
fn line(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let (mut input, mut line) = (input.take(LONGEST_LINE as u64), Vec::new());
    while input.read_until(b'\n', &mut line)? > 0 && line.trim_ascii().is_empty() {}
    if input.limit() == 0 { Err(too_long(LONGEST_LINE)) } else { Ok(line) }
}

fn packet(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    input.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > LONGEST_PACKET {
        return Err(too_long(LONGEST_PACKET));
    }
    let mut packet = vec![0; length];
    input.read_exact(&mut packet)?;
    Ok(packet)
}

fn too_long(limit: usize) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, format!("a message of more than {limit} bytes"))
}
