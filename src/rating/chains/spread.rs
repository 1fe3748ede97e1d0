//! How a false assumption spreads through the cells, which gives the size of every simple chain.
//!
//! Only a false assumption can imply its opposite. A false candidate that is on makes up to four
//! cells *wrong*, by turning their true candidates off: its *victims*. A wrong cell turns on its
//! *stand-ins*, the partners of its true candidate, which are false too. Read from both of its ends,
//! a chain is two such runs whose last candidates *clash*, by sharing a group:
//!
//! ```text
//! x on → a wrong → p on → b wrong → q on
//!                                   ╳        size 2 + 2 · 3, for its three cells
//! x on → c wrong ─────────────────→ r on
//! ```
//!
//! So the search needs only sets of cells, which fit a word, and it follows all of them at once.

use super::groups::{Groups, Node};
use super::trace::Rules;
use crate::board::bits;
use crate::rating::position::GROUPS;

/// One bit for each empty cell, by its rank among them.
pub type Cells = u64;

/// What follows, within some number of cells, from a wrong cell or a false candidate.
#[derive(Clone, Copy, Default, PartialEq)]
struct Reach {
    wrong: Cells,
    /// The cells with a stand-in that clashes with a candidate that is on.
    clashing: Cells,
}

impl Reach {
    #[inline]
    fn or(self, other: Self) -> Self {
        Self { wrong: self.wrong | other.wrong, clashing: self.clashing | other.clashing }
    }
}

/// The reach of each cell.
type Reaches = [Reach; 64];

struct FalseCandidate {
    number: u16,
    groups: [u16; 4],
    /// For each of its groups, the cell of the true candidate.
    true_cells: [u8; 4],
    /// For each of its groups, all ones if it has two candidates.
    is_pair: [i8; 4],
    /// `true_cells` under the present rules, with repeats to make up four.
    victims: [u8; 4],
    /// The cells that it stands in for.
    owners: Cells,
    /// The cells with another stand-in that clashes with it.
    clashing: Cells,
}

#[derive(Default)]
pub struct Consequences {
    /// The true candidate of each empty cell.
    truths: Vec<u16>,
    falsehoods: Vec<FalseCandidate>,
    /// Each cell with the victims of one of its stand-ins.
    links: Vec<(u8, [u8; 4])>,
    /// For each cell, the victims of its stand-ins that these do not stand in for.
    onward: Vec<Cells>,
    /// By the number of cells on the way, from one. Nothing more follows after the last.
    levels: Vec<Reaches>,
}

impl Consequences {
    /// One solution takes 17 clues, which leaves 64 cells. Only pencil marks can leave more.
    pub fn can_hold(groups: &Groups) -> bool {
        groups.truths.len() <= Cells::BITS as usize
    }

    pub fn index(&mut self, groups: &Groups) {
        let mut true_cell = [0; GROUPS];
        self.truths.clone_from(&groups.truths);
        for (cell, &truth) in self.truths.iter().enumerate() {
            for seat in groups.entries[usize::from(truth)].seats {
                true_cell[usize::from(seat.group)] = cell as u8;
            }
        }
        self.falsehoods.clear();
        self.falsehoods.extend(groups.falsehoods.iter().map(|&number| {
            let seats = groups.entries[usize::from(number)].seats;
            FalseCandidate {
                number,
                groups: seats.map(|seat| seat.group),
                true_cells: seats.map(|seat| true_cell[usize::from(seat.group)]),
                is_pair: seats.map(|seat| -i8::from(groups.has_partner(seat))),
                victims: [0; 4],
                owners: 0,
                clashing: 0,
            }
        }));
    }

    /// Follows every cell under these rules, far enough for chains of size `longest`.
    pub fn follow(&mut self, rules: Rules, longest: u32) {
        // For each group, the cells with one stand-in in it, and those with more.
        let mut in_group = [[0 as Cells; 2]; GROUPS];
        for it in &mut self.falsehoods {
            it.victims = it.true_cells;
            it.victims[0] = it.true_cells[rules.weak_seats().start];
            it.owners = rules
                .strong_seats()
                .fold(0, |all, seat| all | 1 << it.true_cells[seat] & it.is_pair[seat] as Cells);
            for seat in rules.weak_seats() {
                let [once, twice] = &mut in_group[usize::from(it.groups[seat])];
                *twice |= *once & it.owners;
                *once |= it.owners;
            }
        }
        for it in &mut self.falsehoods {
            it.clashing = rules.weak_seats().fold(0, |all, seat| {
                let [once, twice] = in_group[usize::from(it.groups[seat])];
                all | twice | once & !it.owners
            });
        }
        let mut level: Reaches =
            std::array::from_fn(|cell| Reach { wrong: 1 << cell, clashing: 0 });
        self.links.clear();
        self.onward.clear();
        self.onward.resize(self.truths.len(), 0);
        for it in &self.falsehoods {
            for cell in bits(it.owners) {
                level[cell].clashing |= it.clashing;
                self.onward[cell] |= as_set(it.victims) & !it.owners;
                self.links.push((cell as u8, it.victims));
            }
        }
        self.levels.clear();
        self.levels.push(level);
        while self.levels.len() < cells_in_chain(longest) {
            let before = &self.levels[self.levels.len() - 1];
            for &(cell, victims) in &self.links {
                let cell = usize::from(cell) % 64;
                level[cell] = level[cell].or(reach_of(before, victims));
            }
            if level == *before {
                break;
            }
            self.levels.push(level);
        }
    }

    /// The size and the assumption of the first of the shortest chains, up to `longest`.
    pub fn shortest_chain(&self, longest: u32) -> Option<(u32, Node)> {
        let (mut most_cells, mut first) = (cells_in_chain(longest), None);
        for it in &self.falsehoods {
            let whole = self.reach(it, most_cells);
            if whole.wrong & whole.clashing == 0 {
                continue;
            }
            let Some(cells) = (1..=most_cells).find(|&cells| self.closes(it, it.victims, cells))
            else {
                continue;
            };
            // A chain that ends through an owner can start there instead, with that cell wrong.
            let owners = bits(it.owners).filter(|&cell| self.closes(it, [cell as u8; 4], cells));
            let earliest = owners
                .map(|cell| Node::new(self.truths[cell].into(), false))
                .fold(Node::new(it.number.into(), true), Node::min);
            first =
                first.filter(|&first| cells == most_cells && first < earliest).or(Some(earliest));
            most_cells = cells;
        }
        first.map(|assumed| (2 + 2 * most_cells as u32, assumed))
    }

    /// The true candidates that may be on a cycle that removes something, up to size `longest`.
    pub fn cycle_starts(&self, longest: u32) -> impl Iterator<Item = usize> {
        let most_cells = longest as usize / 2;
        // A loser makes one cell of the cycle wrong, and clashes with the stand-in of another.
        let mut near_a_loser = 0;
        for it in &self.falsehoods {
            let wrong = self.reach(it, most_cells).wrong;
            near_a_loser |= if wrong & it.clashing != 0 { wrong } else { 0 };
        }
        let returns = move |&start: &usize| {
            let level = self.level(most_cells);
            bits(self.onward[start]).any(|next| level[next].wrong >> start & 1 == 1)
        };
        bits(near_a_loser).filter(returns).map(|cell| self.truths[cell].into())
    }

    /// Whether a run from `it` clashes with one from `ends`, with this many cells between them.
    fn closes(&self, it: &FalseCandidate, ends: [u8; 4], cells: usize) -> bool {
        let from_ends = |cells| reach_of(self.level(cells), ends).wrong;
        it.clashing & from_ends(cells) != 0
            || (1..cells).any(|own| self.reach(it, own).clashing & from_ends(cells - own) != 0)
    }

    #[inline]
    fn reach(&self, it: &FalseCandidate, cells: usize) -> Reach {
        reach_of(self.level(cells), it.victims).or(Reach { wrong: 0, clashing: it.clashing })
    }

    #[inline]
    fn level(&self, cells: usize) -> &Reaches {
        &self.levels[cells.min(self.levels.len()) - 1]
    }
}

const fn cells_in_chain(size: u32) -> usize {
    size as usize / 2 - 1
}

#[inline]
fn reach_of(level: &Reaches, cells: [u8; 4]) -> Reach {
    cells.iter().fold(Reach::default(), |all, &cell| all.or(level[usize::from(cell) % 64]))
}

#[inline]
fn as_set(cells: [u8; 4]) -> Cells {
    cells.iter().fold(0, |set, cell| set | 1 << cell)
}
