//! Shell completions and man pages, made from the definition of the flags.

use std::path::PathBuf;

use super::exit::{Error, Exit};
use crate::output::{Destination, OutputErrorKind};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ninefold completions bash > ~/.local/share/bash-completion/completions/ninefold"
)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(self, mut command: clap::Command) -> Result<Exit, Error> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "ninefold", &mut script);
        Destination::open(None)?.replace_with(&script)?;
        Ok(Exit::Success)
    }
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ninefold man | man -l -\n  ninefold man ~/.local/share/man/man1"
)]
pub struct Man {
    /// A folder to write all pages to
    folder: Option<PathBuf>,
}

impl Man {
    pub(super) fn run(self, command: clap::Command) -> Result<Exit, Error> {
        let command = command.disable_help_subcommand(true);
        if let Some(folder) = self.folder {
            let written = std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(command, &folder));
            written.map_err(|error| {
                OutputErrorKind::Write(error).in_file(&folder.to_string_lossy())
            })?;
        } else {
            let mut page = Vec::new();
            clap_mangen::Man::new(command).render(&mut page).expect("memory takes all");
            Destination::open(None)?.replace_with(&page)?;
        }
        Ok(Exit::Success)
    }
}
