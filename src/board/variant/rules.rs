use serde::Deserialize;

use super::error::Cause;
use super::text::{Labels, numbered, spell_labels, words};
use super::{RuleError, RuleSet, Variant};
use crate::board::Shape;

/// The rules of a killer, jigsaw, diagonal or windoku puzzle, as a dataset's columns hold them.
/// Text that is empty adds no rule.
///
/// ```
/// use ninefold::{Board, Rules, Solver};
///
/// let rules = Rules::new().cages("AABBCCDDEEFFGGHH", "3 7 7 3 7 3 3 7").variant("diagonal");
/// let board = Board::parse_with_rules("1.3.............", &rules)?;
/// assert_eq!(board.run(&Solver::new())?.solution.unwrap().to_string(), "1234341243212143");
/// assert_eq!(board.rules().variant, "diagonal killer");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Rules {
    /// The names of any [`Variant`]s. Only `diagonal` and `windoku` add a rule by their name alone.
    /// `jigsaw` needs regions, and `killer` cages.
    pub variant: String,
    /// A label for each cell. The cells with one label take the place of a box.
    pub regions: String,
    /// A label for each cell, or `.` for one in no cage. It may instead be a JSON list of
    /// `{"cells": [[row, column], …], "sum": n}`, counted from 0.
    pub cages: String,
    /// The sum of each cage, in the order in which the cages first appear. A cage with 0 has no sum.
    pub sums: String,
}

/// One field of [`Rules`], and so one column of a dataset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RulePart {
    Variant,
    Regions,
    Cages,
    Sums,
}

impl RulePart {
    /// In the order of [`Rules::COLUMNS`].
    pub const ALL: [Self; 4] = [Self::Variant, Self::Regions, Self::Cages, Self::Sums];
}

/// One cage of a JSON list.
#[derive(Deserialize)]
struct ListedCage {
    cells: Vec<[i64; 2]>,
    /// The key must be there, so that a misspelled one does not drop the sum.
    #[serde(deserialize_with = "Option::deserialize")]
    sum: Option<u32>,
}

impl Rules {
    /// The classic rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [the names](#structfield.variant).
    pub fn variant(self, names: impl Into<String>) -> Self {
        Self { variant: names.into(), ..self }
    }

    /// Sets [the regions](#structfield.regions).
    pub fn regions(self, labels: impl Into<String>) -> Self {
        Self { regions: labels.into(), ..self }
    }

    /// Sets [the cages](#structfield.cages) and [their sums](#structfield.sums).
    pub fn cages(self, labels: impl Into<String>, sums: impl Into<String>) -> Self {
        Self { cages: labels.into(), sums: sums.into(), ..self }
    }

    /// The names of the columns that hold them, in the order of the fields.
    pub(crate) const COLUMNS: [&str; 4] = ["variant", "regions", "cages", "sums"];

    pub(crate) fn from_texts([variant, regions, cages, sums]: [String; 4]) -> Self {
        Self { variant, regions, cages, sums }
    }

    pub(crate) fn texts(&self) -> [&str; 4] {
        [&self.variant, &self.regions, &self.cages, &self.sums]
    }

    /// The size of the board for which there is a label for each cell, if there are labels.
    pub(crate) fn size(&self) -> Option<usize> {
        let mut labelled = [&self.regions, &self.cages].into_iter().filter(|it| !it.contains('{'));
        labelled.find_map(|text| Labels::size(text))
    }

    /// What they mean for a board of this shape. There is nothing if they are the classic ones.
    pub(crate) fn read(&self, shape: Shape) -> Result<Option<RuleSet>, RuleError> {
        let variants = Variant::listed_in(&self.variant)?;
        let mut rules = RuleSet {
            diagonal: variants.contains(&Variant::Diagonal),
            windoku: variants.contains(&Variant::Windoku),
            ..RuleSet::default()
        };
        let [has_regions, has_cages] = [&self.regions, &self.cages].map(|it| has_words(it));
        let needs =
            [(Variant::Jigsaw, has_regions, "regions"), (Variant::Killer, has_cages, "cages")];
        if let Some((variant, _, what)) = needs.iter().find(|it| variants.contains(&it.0) && !it.1)
        {
            return Err(Cause::Lacking { variant: variant.name(), what }.into());
        }
        check_shape(shape, |variant| match variant {
            Variant::Jigsaw => has_regions,
            Variant::Killer => has_cages,
            named => variants.contains(&named),
        })?;
        if has_regions {
            rules.regions = regions(&self.regions, shape)?;
        }
        (rules.cages, rules.sums) = match self.cages.contains('{') {
            true => listed_cages(&self.cages, shape)?,
            false if has_cages => (cages(&self.cages, shape)?, sums(&self.sums)?),
            false => (Vec::new(), sums(&self.sums)?),
        };
        check_cages(&rules, shape)?;
        if rules.sums.is_empty() {
            rules.cages.clear();
        }
        Ok(Some(rules).filter(|rules| *rules != RuleSet::default()))
    }
}

impl Variant {
    /// Those that `text` names, as `diagonal, Killer` does. `classic` names none.
    pub(crate) fn listed_in(text: &str) -> Result<Vec<Self>, RuleError> {
        let names = words(text).flat_map(|word| word.split('+')).filter(|it| !it.is_empty());
        let find = |name: &str| {
            let known = Self::ALL.into_iter().find(|it| name.eq_ignore_ascii_case(it.name()));
            known.ok_or_else(|| Cause::Name(String::from_iter(name.chars().take(30)).into()).into())
        };
        names.filter(|name| !name.eq_ignore_ascii_case("classic")).map(find).collect()
    }

    /// Fails unless puzzles of this shape can be of all these kinds.
    pub(crate) fn check_all(variants: &[Self], shape: Shape) -> Result<(), RuleError> {
        Ok(check_shape(shape, |variant| variants.contains(&variant))?)
    }
}

impl RuleSet {
    /// The text of one of its columns.
    pub fn spell(&self, part: RulePart) -> String {
        match part {
            RulePart::Variant => {
                let names = Variant::ALL.into_iter().filter(|&it| self.has(it)).map(Variant::name);
                Vec::from_iter(names).join(" ")
            }
            RulePart::Regions => spell_labels(self.regions.iter().copied().map(Some)),
            RulePart::Cages => spell_labels(self.cages.iter().copied()),
            RulePart::Sums => {
                let mut text = String::with_capacity(3 * self.sums.len());
                for &sum in &self.sums {
                    text.extend([itoa::Buffer::new().format(sum), " "]);
                }
                text.pop();
                text
            }
        }
    }
}

impl From<&RuleSet> for Rules {
    fn from(rules: &RuleSet) -> Self {
        Self::from_texts(RulePart::ALL.map(|part| rules.spell(part)))
    }
}

fn has_words(text: &str) -> bool {
    words(text).next().is_some()
}

fn check_shape(shape: Shape, has: impl Fn(Variant) -> bool) -> Result<(), Cause> {
    if Variant::ALL.into_iter().any(&has) && shape.size() > Shape::MAX_VARIANT_SIZE {
        Err(Cause::TooLarge(shape))
    } else if !shape.has_boxes() && !has(Variant::Jigsaw) {
        Err(Cause::NoRegions(shape))
    } else if has(Variant::Windoku) && !shape.has_square_boxes() {
        Err(Cause::NoWindows(shape))
    } else {
        Ok(())
    }
}

fn labels<'a>(text: &'a str, shape: Shape, what: &'static str) -> Result<Labels<'a>, Cause> {
    let expected = shape.cells();
    Labels::of(text, expected).map_err(|found| Cause::Labels { what, expected, found })
}

fn regions(text: &str, shape: Shape) -> Result<Vec<u8>, Cause> {
    let regions = labels(text, shape, "a region")?.numbers(false);
    let size = shape.size();
    match first_group(&regions, shape, |cells| cells != size) {
        Some((at, cells)) => Err(Cause::RegionSize { at, cells, size }),
        None => Ok(regions.into_iter().flatten().collect()),
    }
}

fn cages(text: &str, shape: Shape) -> Result<Vec<Option<u8>>, Cause> {
    Ok(labels(text, shape, "a cage")?.numbers(true))
}

fn sums(text: &str) -> Result<Vec<u32>, Cause> {
    // A data frame writes `3.0` for 3 in a column of floats.
    let sum = |word: &str| {
        let number = word.strip_suffix(".0").unwrap_or(word).parse();
        number.map_err(|_| Cause::Sum(String::from_iter(word.chars().take(30)).into()))
    };
    words(text).map(sum).collect()
}

fn listed_cages(text: &str, shape: Shape) -> Result<(Vec<Option<u8>>, Vec<u32>), Cause> {
    // Python prints a list of dictionaries with other quotes, and perhaps with tuples.
    let json = text.replace('\'', "\"").replace('(', "[").replace(')', "]");
    let listed: Vec<ListedCage> = serde_json::from_str(&json).map_err(|error| {
        Cause::CageList(String::from_iter(error.to_string().chars().take(99)).into())
    })?;
    let mut owners = vec![None; shape.cells()];
    for (index, cage) in listed.iter().enumerate() {
        if cage.cells.is_empty() {
            return Err(Cause::EmptyCage);
        }
        for &[row, column] in &cage.cells {
            if ![row, column].iter().all(|it| (0..shape.size() as i64).contains(it)) {
                return Err(Cause::Outside(row, column));
            }
            let cell = row as usize * shape.size() + column as usize;
            if owners[cell].replace(index).is_some() {
                return Err(Cause::Overlap(shape.cell_name(cell).into()));
            }
        }
    }
    let (cages, order) = numbered(owners);
    Ok((cages, order.into_iter().map(|index| listed[index].sum.unwrap_or(0)).collect()))
}

fn check_cages(rules: &RuleSet, shape: Shape) -> Result<(), Cause> {
    let size = shape.size();
    if let Some((at, cells)) = first_group(&rules.cages, shape, |cells| cells > size) {
        return Err(Cause::CageSize { at, cells, size });
    }
    let cages = rules.cages.iter().flatten().max().map_or(0, |&last| usize::from(last) + 1);
    let sums = rules.sums.len();
    if cages == sums { Ok(()) } else { Err(Cause::SumCount { cages, sums }) }
}

/// The first cell and the size of the first region or cage whose size `is_wrong`.
fn first_group(
    numbers: &[Option<u8>],
    shape: Shape,
    is_wrong: impl Fn(usize) -> bool,
) -> Option<(Box<str>, usize)> {
    let mut sizes = [0_u16; 256];
    numbers.iter().flatten().for_each(|&number| sizes[usize::from(number)] += 1);
    numbers.iter().enumerate().find_map(|(cell, number)| {
        let size = sizes[usize::from((*number)?)].into();
        is_wrong(size).then(|| (shape.cell_name(cell).into(), size))
    })
}
