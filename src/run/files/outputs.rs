//! Where the rows of a run on files go.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::resume;
use super::settings::Settings;
use crate::ops::Work;
use crate::output::{self, Destination, INPUT_NAME, OutputError};
use crate::report::Report;
use crate::run::failure::Failure;
use crate::run::observer::Observer;

pub enum Outputs {
    /// They are open, and wait for [`Self::commit`].
    Open(Vec<Destination>),
    /// Each is opened in its turn, and put in place when it is whole.
    InTurn { path: PathBuf, resumes: bool },
}

impl Outputs {
    /// Without a path it is standard output. The operation splits its rows into these `parts`.
    pub fn open(path: Option<&Path>, parts: &[String], resumes: bool) -> Result<Self, Failure> {
        match path {
            Some(path) if resumes || path.to_string_lossy().contains(INPUT_NAME) => {
                Ok(Self::InTurn { path: path.into(), resumes })
            }
            None if resumes => Err(Failure::NoFile("the output".into())),
            None => Ok(Self::Open(vec![Destination::open(None)?])),
            Some(path) => {
                let paths = output::paths_of_parts(path, parts)?;
                // An error shows when the file is opened.
                for folder in paths.iter().filter_map(|it| it.parent()).filter(|_| parts.len() > 1)
                {
                    _ = std::fs::create_dir_all(folder);
                }
                let open = paths.iter().map(|path| Destination::open(Some(path)));
                Ok(Self::Open(open.collect::<Result<_, _>>()?))
            }
        }
    }

    pub fn nowhere() -> Self {
        Self::Open(vec![Destination::nowhere()])
    }

    /// Those that are open.
    pub fn destinations(&self) -> &[Destination] {
        if let Self::Open(destinations) = self { destinations } else { &[] }
    }

    /// If the observer cancels, the report says so.
    pub fn fill(
        &mut self,
        work: Arc<dyn Work>,
        settings: Settings,
        observer: &mut dyn Observer,
    ) -> Result<Report, Failure> {
        match self {
            Self::Open(destinations) => super::run(work, settings, destinations, observer),
            Self::InTurn { path, resumes } => {
                resume::run(path, *resumes, &*work, &settings, observer)
            }
        }
    }

    pub fn commit(self) -> Result<(), OutputError> {
        if let Self::Open(destinations) = self { output::commit_all(destinations) } else { Ok(()) }
    }
}
