//! Sets of indices, as bits, so that a frame visits the few things that changed among many.

/// With fewer items than this, waking another thread costs more than it saves.
pub const ITEMS_A_TASK: usize = 2048;

/// How many indices share a word.
pub const WORD: usize = u64::BITS as usize;

#[derive(Clone, Default, PartialEq)]
pub struct BitSet {
    pub words: Vec<u64>,
}

impl BitSet {
    /// Makes room for this many indices.
    pub fn resize(&mut self, count: usize) {
        self.words.resize(count.div_ceil(WORD), 0);
    }

    /// Whether it has room for an index.
    pub fn covers(&self, index: usize) -> bool {
        index / WORD < self.words.len()
    }

    #[inline]
    pub fn has(&self, index: usize) -> bool {
        self.words[index / WORD] >> (index % WORD) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, index: usize, marked: bool) {
        let (word, bit) = (&mut self.words[index / WORD], index % WORD);
        *word = *word & !(1 << bit) | u64::from(marked) << bit;
    }

    pub fn add_all(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(own, other)| *own |= other);
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// In ascending order.
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.words
            .iter()
            .enumerate()
            .flat_map(|(at, &word)| bits(word).map(move |bit| at * WORD + bit))
    }

    /// The indices that are in one of the two sets and not the other.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        let words = self.words.iter().zip(&other.words).enumerate();
        words.flat_map(|(at, (own, other))| bits(own ^ other).map(move |bit| at * WORD + bit))
    }

    /// How many words are enough work for a thread.
    pub fn words_a_task(&self) -> usize {
        (self.words.len() * ITEMS_A_TASK).div_ceil(self.count().max(1))
    }
}

/// The places of a word's set bits.
#[inline]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
