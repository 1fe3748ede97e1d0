//! What the reader, the workers and the writer of one run share.

use std::sync::{Arc, OnceLock};

use super::plan::Plan;
use super::resume::Checkpoint;
use super::selection::Keep;
use super::settings::Settings;
use crate::cancel::Cancel;
use crate::input::{Answers, BytesRead};
use crate::ops::{Description, Work};
use crate::output::{Destination, OutputErrorKind};
use crate::report::Report;
use crate::rows::ValueKind;
use crate::run::failure::Failure;
use crate::run::pool::thread_count;
use crate::run::runner::Runner;

pub struct FileRun {
    pub runner: Runner,
    pub settings: Settings,
    pub bytes_read: BytesRead,
    /// The indices of the operation's columns, unless they are its default ones.
    pub chosen_columns: Option<Vec<usize>>,
    pub output_names: Vec<String>,
    pub to_terminal: bool,
    pub is_discarded: bool,
    /// The reader sets it before the first task, since it depends on the first input's columns.
    pub plan: OnceLock<Plan>,
}

impl FileRun {
    /// Refuses what is bound to fail, before any input is read.
    pub fn new(
        work: Arc<dyn Work>,
        mut settings: Settings,
        destinations: &[Destination],
    ) -> Result<Self, Failure> {
        let mut description = work.describe();
        if settings.max_guesses.is_some() {
            description.solver = description.solver.max_guesses(settings.max_guesses);
        }
        let terminal = destinations.iter().find(|it| it.is_terminal());
        if let Some(terminal) = terminal.filter(|_| settings.writing.is_binary()) {
            return Err(OutputErrorKind::BinaryToTerminal.in_file(terminal.name()).into());
        }
        let (to_terminal, is_discarded) = (terminal.is_some(), destinations[0].is_nowhere());
        let is_table = settings.writing.format.is_table();
        let shows_parts = is_table && settings.columns.iter().any(|name| name == "split");
        if description.parts.len() > destinations.len() && !shows_parts && !is_discarded {
            return Err(Failure::UnnamedParts);
        }
        if !is_table
            && description.column(description.board).is_none_or(|it| it.kind != ValueKind::Board)
        {
            return Err(Failure::OnlyTables(description.title.command));
        }
        let threads = thread_count(settings.threads)?;

        let mut chosen_columns =
            Some(indices_of(&description, &settings.columns)?).filter(|it| !it.is_empty());
        let names_columns = chosen_columns.is_some() || settings.keep.has_names();
        if description.repeats_input && !names_columns && !settings.writing.format.shows_boards() {
            (chosen_columns, settings.keep) = (Some(Vec::new()), Keep::All);
        }
        if !description.uses_answers {
            settings.reading.answers = Answers::Ignored;
        }
        let other_columns = &mut settings.reading.other_columns;
        other_columns.extend(description.group_by.as_ref().map(|by| by.0.clone()));
        let is_ours = |name: &&String| description.column(name).is_some();
        other_columns.extend(description.compared.iter().filter(|name| !is_ours(name)).cloned());
        if let Keep::Named(names) = &settings.keep {
            other_columns.extend_from_slice(names);
        }
        let mut runner =
            Runner::new(work, description, threads, Cancel::default(), settings.wording);
        runner.operation_per_task =
            settings.resumption.as_ref().and_then(|_| runner.work.operation());
        Ok(Self {
            runner,
            settings,
            bytes_read: BytesRead::default(),
            chosen_columns,
            output_names: destinations.iter().map(|it| it.name().to_owned()).collect(),
            to_terminal,
            is_discarded,
            plan: OnceLock::new(),
        })
    }

    pub fn plan(&self) -> &Plan {
        self.plan.get().expect("the plan comes before the rows")
    }

    /// Where an earlier run has got to, if this one goes on from there.
    pub fn earlier(&self) -> Option<&Checkpoint<Report>> {
        self.settings.resumption.as_ref()?.earlier.as_ref()
    }

    /// A failure of the output with this index.
    pub fn failure(&self, part: usize, kind: OutputErrorKind) -> Failure {
        kind.in_file(&self.output_names[part]).into()
    }
}

/// The places of these columns among the operation's, without repeats.
pub fn indices_of(
    description: &Description,
    names: impl IntoIterator<Item: AsRef<str>>,
) -> Result<Vec<usize>, Failure> {
    let mut indices = Vec::new();
    for name in names {
        let index = description.position_of(name.as_ref()).ok_or_else(|| {
            let names = description.columns.iter().map(|column| column.name).collect();
            Failure::UnknownColumn { wanted: name.as_ref().into(), names }
        })?;
        if !indices.contains(&index) {
            indices.push(index);
        }
    }
    Ok(indices)
}
