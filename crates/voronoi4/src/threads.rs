//! Work that runs side by side with the feature `rayon`, and in turn without.

use crate::Error;

pub(crate) fn count() -> usize {
    #[cfg(feature = "rayon")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "rayon"))]
    1
}

pub(crate) fn try_each<T: Send>(
    items: &mut [T],
    work: impl Fn(&mut T) -> Result<(), Error> + Send + Sync,
) -> Result<(), Error> {
    #[cfg(feature = "rayon")]
    if items.len() > 1 {
        use rayon::prelude::*;
        return items.par_iter_mut().with_max_len(1).try_for_each(work);
    }
    items.iter_mut().try_for_each(work)
}
