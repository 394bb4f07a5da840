//! A long search that a room waits for, and how far it has got.

use std::sync::{Arc, Mutex};

use anyhow::Result;
use hexkin_engine::Control;
use serde_json::{Value, json};

use crate::job::Job;
use crate::{Context, lock};

/// It takes a sentence, and the share that is done if the end is known.
pub type Report<'a> = &'a (dyn Fn(String, Option<f64>) + Sync);

/// Dropping it stops the search.
pub struct Waiting<T> {
    pub result: Option<T>,
    pub job: Option<Job<T>>,
    /// How often there has been news, and the latest.
    progress: Arc<Mutex<(u64, Value)>>,
    failure: Option<String>,
}

impl<T: Send + 'static> Waiting<T> {
    pub fn start(
        context: &Context,
        work: impl AsyncFnOnce(&Control, Report<'_>) -> Result<T> + Send + 'static,
    ) -> Self {
        let progress = Arc::new(Mutex::new((0, json!({ "text": "Starting" }))));
        let shared = progress.clone();
        let report = move |text: String, share: Option<f64>| {
            let (count, latest) = &mut *lock(&shared);
            (*count, *latest) = (*count + 1, json!({ "text": text, "share": share }));
        };
        let work = async move |control: &Control| work(control, &report).await;
        let job = Job::start(&*context.workers, Control::new(), work);
        Waiting { result: None, job: Some(job), progress, failure: None }
    }

    /// Gives a number that changes with every piece of news.
    pub fn tick(&mut self) -> u64 {
        match Job::finish(&mut self.job) {
            Ok(result) => self.result = self.result.take().or(result),
            Err(error) => self.failure = Some(format!("{error:#}")),
        }
        lock(&self.progress).0 + u64::from(self.job.is_none())
    }

    /// A view's first fields.
    pub fn view(&self) -> Value {
        json!({ "progress": self.job.as_ref().map(|_| lock(&self.progress).1.clone()), "failure": self.failure })
    }
}
