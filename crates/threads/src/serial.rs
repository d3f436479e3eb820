//! The names of `parallel.rs`, and as much of rayon's as is used, on the caller's thread.

use std::{io, panic, thread};

pub fn current_num_threads() -> usize {
    1
}

pub fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}

pub use self::join as alongside;

pub fn on_build_threads<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    Ok(work())
}

pub fn on_large_stack<T>(_name: &str, work: impl FnOnce() -> T) -> io::Result<thread::Result<T>> {
    Ok(panic::catch_unwind(panic::AssertUnwindSafe(work)))
}

pub struct Background(());

impl Background {
    pub fn start(_name: &str, work: impl FnOnce()) -> io::Result<Self> {
        work();
        Ok(Self(()))
    }

    pub fn is_finished(&self) -> bool {
        true
    }
}

pub mod prelude {
    use std::slice::{Chunks, ChunksMut};

    pub trait IntoSerial: IntoIterator + Sized {
        fn into_par_iter(self) -> Self::IntoIter {
            self.into_iter()
        }
    }

    impl<T: IntoIterator> IntoSerial for T {}

    pub trait SerialIterator: Iterator + Sized {
        fn with_min_len(self, _: usize) -> Self {
            self
        }

        fn flat_map_iter<I: IntoIterator>(
            self,
            each: impl FnMut(Self::Item) -> I,
        ) -> impl Iterator<Item = I::Item> {
            self.flat_map(each)
        }
    }

    impl<T: Iterator> SerialIterator for T {}

    pub trait SerialSlice<T> {
        fn par_iter(&self) -> std::slice::Iter<'_, T>;
        fn par_iter_mut(&mut self) -> std::slice::IterMut<'_, T>;
        fn par_chunks(&self, size: usize) -> Chunks<'_, T>;
        fn par_chunks_mut(&mut self, size: usize) -> ChunksMut<'_, T>;
    }

    impl<T> SerialSlice<T> for [T] {
        fn par_iter(&self) -> std::slice::Iter<'_, T> {
            self.iter()
        }

        fn par_iter_mut(&mut self) -> std::slice::IterMut<'_, T> {
            self.iter_mut()
        }

        fn par_chunks(&self, size: usize) -> Chunks<'_, T> {
            self.chunks(size)
        }

        fn par_chunks_mut(&mut self, size: usize) -> ChunksMut<'_, T> {
            self.chunks_mut(size)
        }
    }

    /// A tuple of sequences is walked in step.
    pub trait SerialZip {
        type Item;
        fn into_par_iter(self) -> impl Iterator<Item = Self::Item>;
    }

    macro_rules! serial_zip {
        ($($type:ident $index:tt),+) => {
            impl<$($type: IntoIterator),+> SerialZip for ($($type,)+) {
                type Item = ($($type::Item,)+);

                fn into_par_iter(self) -> impl Iterator<Item = Self::Item> {
                    let mut all = ($(self.$index.into_iter(),)+);
                    std::iter::from_fn(move || Some(($(all.$index.next()?,)+)))
                }
            }
        };
    }

    serial_zip!(A 0, B 1, C 2, D 3);
    serial_zip!(A 0, B 1, C 2, D 3, E 4, F 5);
}
