//! Systems on which nothing can be confined.

use std::fs::File;
use std::io;
use std::process::Command;

use crate::runner::launch::Launch;

pub enum Sandbox {}

impl Sandbox {
    pub fn new() -> io::Result<Sandbox> {
        Err(io::Error::other(say!(
            "there is no sandbox for this system and processor",
            "이 운영체제와 프로세서를 위한 샌드박스가 없습니다"
        )))
    }

    pub fn command(&self, _: &Launch, _: &[File; 3]) -> io::Result<Command> {
        match *self {}
    }
}
