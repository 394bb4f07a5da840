//! What has been worked out once, and is shared by clones.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A table that never affects equality or a hash. Its lock is behind a trait object, or lints would warn
/// everyone who uses a [`Position`](crate::Position) as a key.
pub(crate) struct Memo<T>(Arc<dyn AsRef<Mutex<T>> + Send + Sync>);

impl<T> Memo<T> {
    pub(crate) fn lock(&self) -> MutexGuard<'_, T> {
        (*self.0).as_ref().lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Default + Send + 'static> Default for Memo<T> {
    fn default() -> Memo<T> {
        Memo(Arc::new(Box::<Mutex<T>>::default()))
    }
}

impl<T> Clone for Memo<T> {
    fn clone(&self) -> Memo<T> {
        Memo(self.0.clone())
    }
}
