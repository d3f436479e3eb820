//! Rebuilding between frames, on the frames' own thread.

use std::{collections::VecDeque, task::Poll};

use framewright_source::{Diagnostic, Files};
use web_time::Instant;

use super::{News, Rebuilder, Rebuilt, Running};

pub struct Watch {
    rebuilder: Rebuilder,
    running: Running,
    /// When a change that has yet to be looked into was announced.
    noticed: Option<Instant>,
    /// A build on which the device has yet to give its verdict.
    on_trial: Option<Rebuilt>,
    news: VecDeque<News>,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Watch {
    pub fn start(
        rebuilder: Rebuilder,
        running: Running,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, Diagnostic> {
        let (noticed, on_trial, news) = Default::default();
        Ok(Self { rebuilder, running, noticed, on_trial, news, wake: Box::new(wake) })
    }

    pub fn update(&mut self, running: Running, files: &Files) {
        self.running = running;
        files.disk_paths().iter().for_each(|path| _ = self.rebuilder.files.exists(path));
        self.touch();
    }

    pub fn touch(&mut self) {
        self.noticed.get_or_insert_with(Instant::now);
        (self.wake)();
    }

    pub fn is_busy(&self) -> bool {
        self.noticed.is_some() || self.on_trial.is_some()
    }

    pub fn next(&mut self) -> Option<News> {
        if let Some(noticed) = self.noticed.take_if(|_| self.on_trial.is_none()) {
            let (running, report) = (self.running.clone(), &mut |news| self.news.push_back(news));
            self.on_trial = self.rebuilder.catch_up(running, noticed, &mut |_| Ok(()), report);
        }
        if let Some(mut rebuilt) = self.on_trial.take() {
            match rebuilt.result.as_ref().map_or(Poll::Ready(Ok(())), |build| build.verdict()) {
                Poll::Pending => self.on_trial = Some(rebuilt),
                Poll::Ready(verdict) => {
                    rebuilt.result = verdict.and(rebuilt.result);
                    self.news.push_back(self.rebuilder.accept(rebuilt));
                }
            }
            (self.wake)();
        }
        self.news.pop_front()
    }
}
