//! Depth-first proof-number search (Nagai's DFPN), on threads that share a transposition table.
//!
//! It works on a few of the likeliest steps at a time (Henderson's focused DFPN), and stays with one
//! until it looks clearly worse than the next (Pawlewicz and Lew's 1 + ε trick, with ε = 1/4). Threads
//! keep apart by virtual proof numbers: a step looks harder while another thread is below it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use hexkin_core::{Colour, Position};

use super::budget::Budget;
use super::space::{SolvedChild, Space, StepId};
use super::table::{Entry, Key, ProofNumbers, Table};
use crate::threads::on_threads;

/// A longer line counts as one that repeats, which keeps the search within any thread's stack.
const MAX_DEPTH: usize = 600;
/// Most proofs take fewer nodes than this, and are not worth starting threads for.
const SINGLE_THREAD_NODES: u64 = 100;

pub(super) struct Dfpn<S: Space> {
    pub(super) space: S,
    table: Table<S::Memo>,
    scratches: Mutex<Vec<S::Scratch>>,
    /// Goes up when a position is solved with another thread below it, which must then start over.
    epoch: AtomicU64,
    /// Whether a line was cut off for repeating. Only a real win is then a proof.
    has_cut_a_line: AtomicBool,
}

/// A child of the state that is being searched.
struct Branch<S: Space> {
    step: StepId,
    key: Key,
    keeps_mover: bool,
    child: S::Child,
    /// Its numbers for the parent's mover until it has an entry.
    untried: ProofNumbers,
    /// As last seen, in case the table forgets it.
    entry: Option<Entry<S::Memo>>,
}

struct Worker<'a, S: Space> {
    search: &'a Dfpn<S>,
    budget: &'a Budget<'a>,
    scratch: S::Scratch,
    path: Vec<Key>,
    epoch: u64,
    nodes: u64,
    must_return: bool,
}

impl<S: Space> Dfpn<S> {
    pub(super) fn new(space: S, bytes: usize) -> Dfpn<S> {
        Dfpn {
            space,
            table: Table::new(bytes),
            scratches: Mutex::default(),
            epoch: AtomicU64::new(0),
            has_cut_a_line: AtomicBool::new(false),
        }
    }

    pub(super) fn has_cut_a_line(&self) -> bool {
        self.has_cut_a_line.load(Ordering::Relaxed)
    }

    /// Forgets the results that fail a test and all that is unsolved, and counts the rest. The test
    /// is told whether the mover succeeds.
    pub(super) fn retain_solved(&self, is_kept: impl Fn(&S::Memo, bool) -> bool) -> usize {
        self.table.retain(|entry| {
            entry.numbers.is_solved() && is_kept(&entry.memo, entry.numbers.proof == 0)
        })
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.table.is_exhausted()
    }

    /// How many nodes have been evaluated for this position.
    pub(super) fn work(&self, position: &Position) -> u32 {
        let (key, _) = self.space.identify(&self.space.state_of(position));
        self.table.get(key).map_or(0, |entry| entry.work)
    }

    /// The winner, if the budget is enough.
    pub(super) fn prove(&self, position: &Position, budget: &Budget<'_>) -> Option<Colour> {
        let work = |budget: &Budget<'_>| {
            let scratches = || self.scratches.lock().unwrap_or_else(PoisonError::into_inner);
            let scratch = scratches().pop().unwrap_or_default();
            let mut worker = Worker {
                search: self,
                budget,
                scratch,
                path: Vec::new(),
                epoch: 0,
                nodes: 0,
                must_return: false,
            };
            let winner = worker.solve(position);
            scratches().push(worker.scratch);
            winner
        };
        let alone = Budget {
            threads: 1,
            ..budget.part(if budget.threads > 1 { SINGLE_THREAD_NODES } else { u64::MAX })
        };
        let found = work(&alone);
        if found.is_some() || budget.is_spent() || budget.threads == 1 {
            return found;
        }
        on_threads(0..budget.threads, |_| work(budget)).into_iter().flatten().next()
    }
}

fn winner(numbers: ProofNumbers, mover: Colour) -> Option<Colour> {
    numbers.is_solved().then_some(if numbers.proof == 0 { mover } else { mover.other() })
}

impl<S: Space> Branch<S> {
    /// The step's numbers for the parent's mover.
    fn numbers(&self) -> ProofNumbers {
        let Some(Entry { numbers, .. }) = self.entry else { return self.untried };
        if self.keeps_mover { numbers } else { numbers.swapped() }
    }

    /// Its virtual proof number: the real one, and more if another thread is below it.
    fn virtual_proof_number(&self) -> u64 {
        let threads_below =
            self.entry.as_ref().map_or(0, |entry| u64::from(entry.threads_below).min(7));
        let proof = self.numbers().proof;
        proof + threads_below * (proof / 2 + 2)
    }
}

impl<S: Space> Worker<'_, S> {
    fn solve(&mut self, position: &Position) -> Option<Colour> {
        let search = self.search;
        let state = search.space.state_of(position);
        let (key, mover) = search.space.identify(&state);
        let mut entry = search.table.get(key);
        loop {
            let found = entry.and_then(|entry| winner(entry.numbers, mover));
            if found.is_some() || self.budget.is_spent() || search.is_exhausted() {
                return found;
            }
            (self.epoch, self.must_return) = (search.epoch.load(Ordering::Relaxed), false);
            entry = Some(self.visit(
                &state,
                key,
                mover,
                entry,
                ProofNumbers { proof: ProofNumbers::INFINITY, disproof: ProofNumbers::INFINITY },
            ));
        }
    }

    fn evaluate(&mut self, state: &S::State) -> Entry<S::Memo> {
        let (numbers, memo) = self.search.space.evaluate(state, &mut self.scratch);
        self.nodes += 1;
        self.budget.count_node();
        Entry { numbers, work: 0, threads_below: 0, memo }
    }

    /// Searches a state until it is solved, or its proof or disproof number reaches its threshold.
    fn visit(
        &mut self,
        state: &S::State,
        key: Key,
        mover: Colour,
        known: Option<Entry<S::Memo>>,
        threshold: ProofNumbers,
    ) -> Entry<S::Memo> {
        let (search, nodes_before) = (self.search, self.nodes);
        let mut entry = known.unwrap_or_else(|| self.evaluate(state));
        // Going round in circles evaluates nothing new, and must still use up the budget.
        if known.is_some() && search.has_cut_a_line() {
            self.budget.count_node();
        }
        self.must_return |= self.budget.is_spent()
            || search.is_exhausted()
            || search.epoch.load(Ordering::Relaxed) != self.epoch;
        let goes_on = !self.must_return
            && entry.numbers.proof < threshold.proof
            && entry.numbers.disproof < threshold.disproof;
        let is_counted = goes_on && self.budget.threads > 1;
        if is_counted {
            entry = search.table.update(key, &entry, |stored| stored.threads_below += 1);
        }
        if goes_on && !entry.numbers.is_solved() {
            self.path.push(key);
            entry.numbers = self.search_children(state, mover, &mut entry.memo, threshold);
            self.path.pop();
            if entry.numbers.is_solved() {
                search.space.on_solved(state, &mut entry.memo, entry.numbers.proof == 0);
            }
        }
        let work = u32::try_from(self.nodes - nodes_before).unwrap_or(u32::MAX);
        search.table.update(key, &entry, |stored| {
            stored.threads_below = stored.threads_below.saturating_sub(is_counted.into());
            stored.work = stored.work.saturating_add(work);
            if !stored.numbers.is_solved() {
                (stored.numbers, stored.memo) = (entry.numbers, entry.memo);
                if entry.numbers.is_solved() && stored.threads_below > 0 {
                    search.epoch.fetch_add(1, Ordering::Relaxed);
                }
            }
        })
    }

    /// Descends into the most-proving child for as long as the state's numbers, the least of its
    /// children's proof numbers and the sum of their disproof numbers, stay below the threshold.
    fn search_children(
        &mut self,
        state: &S::State,
        mover: Colour,
        memo: &mut S::Memo,
        threshold: ProofNumbers,
    ) -> ProofNumbers {
        let space = &self.search.space;
        let mut steps = space.steps(state, memo);
        let mut branches: Vec<Branch<S>> = Vec::new();
        loop {
            if let Some(solved) = self.refresh(state, mover, memo, &mut steps, &mut branches) {
                return solved;
            }
            let in_focus = space.focus(steps.len());
            let branches = &mut branches[..in_focus];
            let (mut best, mut second, mut numbers) =
                (0, ProofNumbers::INFINITY, ProofNumbers::LOST);
            numbers.disproof =
                steps[in_focus..].iter().map(|&step| space.untried(memo, step).disproof).sum();
            for (index, branch) in branches.iter().enumerate() {
                numbers.proof = numbers.proof.min(branch.numbers().proof);
                numbers.disproof =
                    (numbers.disproof + branch.numbers().disproof).min(ProofNumbers::INFINITY - 1);
                if branch.virtual_proof_number() < branches[best].virtual_proof_number() {
                    (best, second) = (index, branches[best].virtual_proof_number());
                } else if index > 0 {
                    second = second.min(branch.virtual_proof_number());
                }
            }
            if self.must_return
                || numbers.proof >= threshold.proof
                || numbers.disproof >= threshold.disproof
            {
                return numbers;
            }
            let branch = &mut branches[best];
            let own = branch.numbers();
            let threshold = ProofNumbers {
                proof: threshold.proof.min(second + second / 4 + 1).max(own.proof + 1),
                disproof: threshold.disproof - numbers.disproof + own.disproof,
            };
            let (next, threshold) = if branch.keeps_mover {
                (mover, threshold)
            } else {
                (mover.other(), threshold.swapped())
            };
            branch.entry = Some(space.enter(state, &branch.child, |child| {
                self.visit(child, branch.key, next, branch.entry, threshold)
            }));
        }
    }

    /// Brings the first branches in line with the steps in focus and with the table, and drops those
    /// that fail. Returns the state's numbers if that solves it.
    fn refresh(
        &self,
        state: &S::State,
        mover: Colour,
        memo: &mut S::Memo,
        steps: &mut Vec<StepId>,
        branches: &mut Vec<Branch<S>>,
    ) -> Option<ProofNumbers> {
        let (search, space) = (self.search, &self.search.space);
        let mut index = 0;
        while index < space.focus(steps.len()) {
            let step = steps[index];
            if index == branches.len() {
                let (key, next, child) = space.child(state, step);
                branches.push(Branch {
                    step,
                    key,
                    keeps_mover: next == mover,
                    child,
                    untried: space.untried(memo, step),
                    entry: None,
                });
            }
            let branch = &mut branches[index];
            if !branch.entry.is_some_and(|entry| entry.numbers.is_solved()) {
                branch.entry = search.table.get(branch.key).or(branch.entry);
            }
            let repeats = || {
                self.path.len() > MAX_DEPTH || space.may_repeat() && self.path.contains(&branch.key)
            };
            let succeeds = match &branch.entry {
                Some(entry) if entry.numbers.is_solved() => {
                    let succeeds = branch.numbers().proof == 0;
                    space.on_child_solved(
                        state,
                        memo,
                        SolvedChild { step, child: &branch.child, memo: &entry.memo, succeeds },
                        steps,
                    );
                    succeeds
                }
                _ if repeats() => {
                    search.has_cut_a_line.store(true, Ordering::Relaxed);
                    space.wins_by_repetition(mover)
                }
                _ => {
                    index += 1;
                    continue;
                }
            };
            if succeeds {
                return Some(ProofNumbers::WON);
            }
            steps.retain(|&other| other != step);
            let mut kept = steps.iter().peekable();
            index = branches[..index]
                .iter()
                .filter(|branch| kept.next_if_eq(&&branch.step).is_some())
                .count();
            let mut kept = steps.iter().peekable();
            branches.retain(|branch| kept.next_if_eq(&&branch.step).is_some());
        }
        steps.is_empty().then_some(ProofNumbers::LOST)
    }
}
