use crate::input::InputError;
use crate::message::text::grouped;
use crate::ops::generate::Impossible;
use crate::output::OutputError;
use crate::pipeline::PipelineError;
use crate::sync::cancel::Cancelled;

/// Why a run could not start or finish. Its message names the place and the cause.
///
/// A bad row is no error: it gets [`Status::Malformed`](crate::Status::Malformed).
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(pub(crate) Box<Failure>);

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    PipelineError(#[from] PipelineError),
    #[error(transparent)]
    Impossible(#[from] Impossible),
    #[error("there are more {what} than the limit of {}", grouped(*limit as u64))]
    TooMany { what: &'static str, limit: usize },
    #[error("interrupted")]
    Interrupted,
}

impl From<Cancelled> for Failure {
    fn from(_: Cancelled) -> Self {
        Self::Interrupted
    }
}
