//! Passes as cards in columns, with wires for what flows between them.

use std::{cmp::Reverse, ops::Range};

use framewright_engine::Plan;

/// A pass, or all the passes of a sub-graph or a `repeat`.
#[derive(Debug)]
pub struct Card {
    pub name: String,
    pub passes: Range<usize>,
    /// What it hands on to other cards, or else all that it writes.
    pub outputs: Vec<Output>,
    pub column: usize,
}

#[derive(Debug)]
pub struct Output {
    pub resource: String,
    /// The card's last pass to write it.
    pub pass: usize,
    /// The track above the cards on which it passes columns, if it has to pass any.
    pub track: Option<usize>,
}

/// From an output of one card to another card.
#[derive(Debug, PartialEq)]
pub struct Wire {
    pub from: usize,
    pub output: usize,
    pub to: usize,
}

#[derive(Debug, Default)]
pub struct Flow {
    pub cards: Vec<Card>,
    pub wires: Vec<Wire>,
    pub tracks: usize,
}

impl Flow {
    pub fn of(plan: &Plan) -> Self {
        let mut flow = Self::default();
        let mut card_of = Vec::new();
        for (index, pass) in plan.passes.iter().enumerate() {
            let name = pass.name.split(['.', '[']).next().unwrap_or_default();
            match flow.cards.last_mut().filter(|card| card.name == name) {
                Some(card) => card.passes.end += 1,
                None => flow.cards.push(Card {
                    name: name.to_owned(),
                    passes: index..index + 1,
                    outputs: Vec::new(),
                    column: 0,
                }),
            }
            card_of.push(flow.cards.len() - 1);
        }
        for edge in plan.edges() {
            let (from, to) = (card_of[edge.from], card_of[edge.to]);
            if from != to {
                let wire =
                    Wire { from, output: flow.cards[from].offer(edge.resource, edge.from), to };
                if !flow.wires.contains(&wire) {
                    flow.wires.push(wire);
                }
            }
        }
        for card in flow.cards.iter_mut().filter(|card| card.outputs.is_empty()) {
            let last = card.passes.end - 1;
            for access in plan.passes[last].accesses.iter().filter(|access| access.state.writes()) {
                card.offer(&access.resource, last);
            }
        }
        flow.arrange();
        flow.lay_tracks();
        flow
    }

    /// Each card stands right of all that it reads, and then as near to its readers as it can.
    fn arrange(&mut self) {
        // Wires come in the order of their readers, and all lead forwards.
        for wire in &self.wires {
            let after = self.cards[wire.from].column + 1;
            self.cards[wire.to].column = self.cards[wire.to].column.max(after);
        }
        for index in (0..self.cards.len()).rev() {
            let readers = self.wires.iter().filter(|wire| wire.from == index);
            if let Some(first) = readers.map(|wire| self.cards[wire.to].column).min() {
                self.cards[index].column = first - 1;
            }
        }
    }

    fn lay_tracks(&mut self) {
        let mut wires: Vec<&Wire> = self.wires.iter().collect();
        // An output's longest wire comes first, and the others run along with it.
        wires.sort_by_key(|wire| {
            (self.cards[wire.from].column, Reverse(self.cards[wire.to].column))
        });
        let mut busy_until = Vec::new();
        for wire in wires {
            let (start, end) = (self.cards[wire.from].column, self.cards[wire.to].column);
            let track = &mut self.cards[wire.from].outputs[wire.output].track;
            if end > start + 1 && track.is_none() {
                let free = busy_until.iter().position(|&column| column <= start);
                let index = *track.insert(free.unwrap_or(busy_until.len()));
                busy_until.resize(busy_until.len().max(index + 1), 0);
                busy_until[index] = end;
            }
        }
        self.tracks = busy_until.len();
    }
}

impl Card {
    fn offer(&mut self, resource: &str, pass: usize) -> usize {
        let known = self.outputs.iter().position(|output| output.resource == resource);
        let index = known.unwrap_or_else(|| {
            self.outputs.push(Output { resource: resource.to_owned(), pass, track: None });
            self.outputs.len() - 1
        });
        self.outputs[index].pass = self.outputs[index].pass.max(pass);
        index
    }
}
