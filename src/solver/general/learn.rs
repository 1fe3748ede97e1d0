//! Turns a conflict into a clause that rules out its cause.
//!
//! Literals of the latest level are replaced by their reasons until one is left, the *first unique
//! implication point*. Then those that follow from the others are dropped.

use super::cover::Literal;
use super::position::{Conflict, Position};

#[derive(Default)]
pub struct Learner {
    /// The literal of the latest level first, and then one of the next highest.
    pub clause: Vec<Literal>,
    /// The variables that took part in the conflict.
    pub involved: Vec<u16>,
    /// For each variable.
    is_involved: Vec<bool>,
    /// For each level, whether the clause has a literal there.
    has_level: Vec<bool>,
}

impl Learner {
    pub fn reset(&mut self, variables: usize) {
        self.is_involved.resize(variables, false);
    }

    /// Fills `clause` and `involved`, and returns the number of the clause's levels.
    pub fn learn(&mut self, position: &Position, conflict: Conflict) -> usize {
        self.involved.clear();
        self.resolve(position, conflict);
        let (Self { clause, involved, is_involved, has_level }, trail) = (self, &position.trail);

        let is_covered =
            |cause: Literal| is_involved[cause.variable()] || trail.level_of(cause) == 0;
        let follows = |literal: Literal| {
            position.all_causes(!literal, trail.steps[literal.variable()].reason, is_covered)
        };
        let first = clause[0];
        clause.retain(|&literal| literal == first || !follows(literal));
        if let Some(highest) = (1..clause.len()).max_by_key(|&at| trail.level_of(clause[at])) {
            clause.swap(1, highest);
        }
        for &variable in &*involved {
            is_involved[usize::from(variable)] = false;
        }

        has_level.clear();
        has_level.resize(trail.level() + 1, false);
        for &literal in &*clause {
            has_level[trail.level_of(literal)] = true;
        }
        has_level.iter().filter(|&&has| has).count()
    }

    fn resolve(&mut self, position: &Position, conflict: Conflict) {
        let trail = &position.trail;
        self.clause.clear();
        self.clause.push(Literal::default());
        let mut unresolved = 0;
        self.note(position, conflict.literal, &mut unresolved);
        let Conflict { mut literal, mut reason } = conflict;
        let mut earlier = trail.literals.iter().rev();
        loop {
            position.all_causes(literal, reason, |cause| {
                self.note(position, cause, &mut unresolved);
                true
            });
            let next = earlier.find(|it| self.is_involved[it.variable()]);
            literal = *next.expect("a conflict has a literal of the latest level");
            reason = trail.steps[literal.variable()].reason;
            unresolved -= 1;
            if unresolved == 0 {
                self.clause[0] = !literal;
                return;
            }
        }
    }

    #[inline]
    fn note(&mut self, position: &Position, literal: Literal, unresolved: &mut usize) {
        let level = position.trail.level_of(literal);
        if level == 0 || self.is_involved[literal.variable()] {
            return;
        }
        self.is_involved[literal.variable()] = true;
        self.involved.push(literal.variable() as u16);
        if level == position.trail.level() {
            *unresolved += 1;
        } else {
            self.clause.push(literal);
        }
    }
}
