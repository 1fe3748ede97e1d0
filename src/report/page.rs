//! What an HTML page holds, for a run or a benchmark.

use serde::Serialize;

use super::chart::Chart;
use super::table::FigureTable;

#[derive(Serialize)]
pub struct Page {
    pub title: String,
    pub subtitle: String,
    pub sections: Vec<PageSection>,
    pub notes: Vec<String>,
}

#[derive(Default, Serialize)]
pub struct PageSection {
    pub title: Option<String>,
    pub caption: Option<&'static str>,
    pub bars: Vec<BarGroup>,
    pub tables: Vec<FigureTable>,
    pub listings: Vec<Listing>,
    pub charts: Vec<Chart>,
}

/// Lines that are shown as they are, such as a command or a board.
#[derive(Serialize)]
pub struct Listing {
    pub caption: String,
    pub lines: Vec<String>,
}

/// Bars on one scale.
#[derive(Serialize)]
pub struct BarGroup {
    pub title: String,
    pub bars: Vec<Bar>,
}

/// One contender in a comparison.
#[derive(Serialize)]
pub struct Bar {
    pub name: String,
    pub label: String,
    pub remark: String,
    /// Of the full width. A contender without a figure has none.
    pub percent: Option<f64>,
    pub colour: String,
}

impl Page {
    pub fn render(&self) -> String {
        let context = minijinja::context! { page => minijinja::value::Serde(self), version => env!("CARGO_PKG_VERSION") };
        // The name's extension turns escaping on.
        let page = minijinja::Environment::new().render_named_str(
            "page.html",
            include_str!("page.html"),
            context,
        );
        page.expect("the template is tested") + "\n"
    }
}
