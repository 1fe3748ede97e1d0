//! Where a drawing of a board has its lines and its sums.

use super::{ColumnId, Role};
use crate::board::{Group, GroupKind, RulePart, RuleSet, Rules, Shape};
use crate::rows::Value;

pub struct Outline {
    pub shape: Shape,
    pub rules: RuleSet,
}

impl Outline {
    /// That of the row whose cells `value` gives.
    pub fn new<'v>(shape: Shape, value: &dyn Fn(ColumnId) -> Value<'v>) -> Self {
        let text = |part| value(ColumnId::Role(Role::Rule(part))).into_text().into_owned();
        let rules = Rules::from_texts(RulePart::ALL.map(text)).read(shape);
        Self { shape, rules: rules.ok().flatten().unwrap_or_default() }
    }

    pub fn is_classic(&self) -> bool {
        self.rules == RuleSet::default()
    }

    /// Rows and columns count from 1 here, so that a cell can ask about those beyond the edge.
    pub fn cell_at(&self, (row, column): (usize, usize)) -> Option<usize> {
        let (size, inside) = (self.shape.size(), 1..=self.shape.size());
        (inside.contains(&row) && inside.contains(&column)).then(|| (row - 1) * size + column - 1)
    }

    /// A number for the box or the region at this place.
    pub fn region_at(&self, place: (usize, usize)) -> Option<usize> {
        let cell = self.cell_at(place)?;
        Some(self.rules.regions.get(cell).map_or(self.shape.houses_of(cell)[2], |&it| it.into()))
    }

    pub fn cage_at(&self, place: (usize, usize)) -> Option<u8> {
        *self.rules.cages.get(self.cell_at(place)?)?
    }

    pub fn windows(&self) -> Vec<Group> {
        let groups = if self.rules.windoku { self.rules.groups(self.shape) } else { Vec::new() };
        groups.into_iter().filter(|group| group.kind == GroupKind::Window).collect()
    }

    /// For each cell, the sum of the cage that starts there. A cage in several pieces also has a letter
    /// on each, which shows that they belong together.
    pub fn cage_labels(&self) -> Vec<String> {
        let (RuleSet { cages, sums, .. }, mut letters) = (&self.rules, ('a'..='z').cycle());
        let mut labels = vec![String::new(); self.shape.cells()];
        for (cage, &sum) in (0..=u8::MAX).zip(sums) {
            let is_start = |&cell: &usize| {
                cages[cell] == Some(cage)
                    && self.shape.patch_at(cell, cages).iter().min() == Some(&cell)
            };
            let starts = Vec::from_iter((0..cages.len()).filter(is_start));
            labels[starts[0]] = if sum == 0 { String::new() } else { sum.to_string() };
            if starts.len() > 1 {
                let letter = letters.next();
                starts.into_iter().for_each(|cell| labels[cell].extend(letter));
            }
        }
        labels
    }
}
