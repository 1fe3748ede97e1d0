//! A report as text for a terminal.

use super::screen::Screen;
use super::{Report, profile, summary};
use crate::message::Wording;

pub fn render(report: &Report, screen: Screen, wording: Wording) -> String {
    let mut blocks = match report.findings.is_profile {
        true => profile::blocks(report, screen),
        false => summary::blocks(report, screen, wording),
    };
    blocks.retain(|lines| !lines.is_empty());
    blocks.iter().map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}
