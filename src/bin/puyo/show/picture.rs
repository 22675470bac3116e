//! `puyo show -o`.

use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::builder::{PathBufValueParser, TypedValueParser};
use puyochain::Replay;
use puyochain::bot::Duelist;
use puyochain::render::picture::{self, Poster};
use puyochain::versus::Record;

use crate::{message, output};

const MOST_FRAMES_ON_X: usize = 350;

#[derive(Clone)]
pub struct PictureFile {
    path: PathBuf,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Svg,
    Png,
    Gif,
}

impl PictureFile {
    fn new(path: PathBuf) -> Result<PictureFile, &'static str> {
        let kind = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Kind::Svg,
            Some("png") => Kind::Png,
            Some("gif") => Kind::Gif,
            _ => return Err("the name must end in .svg, .png or .gif"),
        };
        Ok(PictureFile { path, kind })
    }

    pub fn parser() -> impl TypedValueParser<Value = PictureFile> {
        PathBufValueParser::new().try_map(PictureFile::new)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file beside this one, whose name goes on with `suffix`.
    pub fn with_suffix(&self, suffix: &str) -> PictureFile {
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.extend([suffix.as_ref(), ".".as_ref(), self.path.extension().unwrap_or_default()]);
        PictureFile { path: self.path.with_file_name(name), ..*self }
    }

    pub fn save_poster(&self, poster: &Poster) -> anyhow::Result<()> {
        let bytes = match self.kind {
            Kind::Svg => poster.svg().into_bytes(),
            Kind::Png => poster.png(),
            Kind::Gif => poster.gif(),
        };
        output::write_file(&self.path, &bytes)
    }

    pub fn save_match(&self, record: &Record, has_chances: bool) -> anyhow::Result<()> {
        match self.kind {
            Kind::Gif if has_chances => bail!("--chances is for a sheet: save a .png or an .svg"),
            _ if has_chances => {
                let chances = Duelist::default().chances(record)?;
                self.save_poster(&Poster::of_match(record).with_chances(&chances))
            }
            Kind::Gif => output::write_file(&self.path, &picture::match_gif(record)),
            Kind::Svg | Kind::Png => self.save_poster(&Poster::of_match(record)),
        }
    }

    pub fn save_replay(&self, replay: &Replay) -> anyhow::Result<()> {
        let bytes = match self.kind {
            Kind::Svg => picture::svg(replay).into_bytes(),
            Kind::Png => picture::png(replay),
            Kind::Gif => picture::gif(replay),
        };
        output::write_file(&self.path, &bytes)?;
        if let Some(frames) = gif_frames(&bytes).filter(|&frames| frames > MOST_FRAMES_ON_X) {
            message::note(format_args!(
                "this GIF has {frames} frames, and X accepts at most {MOST_FRAMES_ON_X}; \
                 `puyo convert --after N` leaves out the first N moves"
            ));
        }
        Ok(())
    }
}

/// `None` if `file` is no GIF.
fn gif_frames(file: &[u8]) -> Option<usize> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    Some(options.read_info(file).ok()?.into_iter().count())
}
