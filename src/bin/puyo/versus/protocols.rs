//! A program as a player, in each protocol.

use puyochain::Move;
use puyochain::versus::puyoai::Server;
use puyochain::versus::{Player, Seat, View};
use serde_json::{Value, json};

use super::program::Program;

/// A program that speaks our JSON lines.
pub struct Json<'a> {
    pub program: &'a mut Program,
    /// That of its last reply.
    pub wait: u32,
}

impl Player for Json<'_> {
    fn choose(&mut self, view: &View) -> Result<Move, String> {
        let reply = self.program.ask(json!(view).to_string())?;
        let object: Value = serde_json::from_str(&reply).unwrap_or_default();
        let text = object["move"].as_str().ok_or_else(|| {
            format!(
                r#"it replied {}, where a line such as {{"move":"3U"}} was due"#,
                quoted(&reply)
            )
        })?;
        self.wait = object["wait"].as_u64().map_or(0, |wait| wait.min(u32::MAX.into()) as u32);
        text.parse().map_err(|_| format!("it replied with {}, which is no move", quoted(text)))
    }

    fn hesitation(&self) -> u32 {
        self.wait
    }

    fn finish(&mut self, view: &View, winner: Option<Seat>) {
        let end = winner.map_or("draw", |winner| if winner == view.seat { "win" } else { "loss" });
        self.program.tell(json!({ "end": end, "frame": view.frame }).to_string());
    }
}

/// A program that speaks puyoai's protocol.
pub struct Puyoai<'a> {
    program: &'a mut Program,
    server: Server,
    /// What went wrong while it watched. It forfeits at its next ask, where a record can say so.
    fault: Option<String>,
}

impl Puyoai<'_> {
    pub fn new(program: &mut Program, server: Server) -> Puyoai<'_> {
        Puyoai { program, server, fault: None }
    }

    fn exchange(&mut self, request: String) -> Result<String, String> {
        let reply = self.program.ask(request.clone())?;
        if Server::answers(&request, &reply) {
            return Ok(reply);
        }
        Err(format!("it replied {}, which has another request's ID", quoted(&reply)))
    }
}

impl Player for Puyoai<'_> {
    fn choose(&mut self, view: &View) -> Result<Move, String> {
        self.fault.clone().map_or(Ok(()), Err)?;
        if view.frame == 0 {
            for request in self.server.opening(view) {
                self.exchange(request)?;
            }
        }
        let reply = self.exchange(self.server.request(view).unwrap_or_default())?;
        Server::placement(&reply)
            .ok_or_else(|| format!("it replied {}, which holds no move", quoted(&reply)))
    }

    fn watches(&self) -> bool {
        true
    }

    fn watch(&mut self, view: &View) {
        if let (None, Some(request)) = (&self.fault, self.server.request(view)) {
            self.fault = self.exchange(request).err();
        }
    }

    fn finish(&mut self, view: &View, winner: Option<Seat>) {
        if view.frame > 0 {
            self.program.tell(self.server.ending(view, winner));
        }
    }
}

fn quoted(reply: &str) -> String {
    const MOST: usize = 60;
    let start: String = reply.chars().take(MOST).collect();
    format!("`{start}{}`", if start.len() < reply.len() { "..." } else { "" })
}
