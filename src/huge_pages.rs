//! Asks Linux for huge pages under a large column, which saves a page fault for every few hundred rows.

use std::mem::MaybeUninit;

const HUGE_PAGE: usize = 2 << 20;

/// An empty vector with room for `capacity` values.
pub fn vec<T>(capacity: usize) -> Vec<T> {
    /// glibc maps a block of this size by itself, and so gives it back when it is freed. Untouched room costs nothing.
    const MAPPED_BYTES: usize = 32 << 20;
    let is_large = capacity * size_of::<T>() >= 2 * HUGE_PAGE;
    let least = if is_large && cfg!(target_os = "linux") {
        MAPPED_BYTES / size_of::<T>()
    } else {
        0
    };
    let mut values = Vec::with_capacity(capacity.max(least));
    advise(&mut values.spare_capacity_mut()[..capacity]);
    values
}

pub fn copy<T: Copy>(values: &[T]) -> Vec<T> {
    let mut copy = vec(values.len());
    copy.extend_from_slice(values);
    copy
}

/// Makes room for an estimated number of further values. A wild estimate is harmless.
pub fn reserve<T>(values: &mut Vec<T>, more: usize) {
    if values.try_reserve_exact(more).is_ok() {
        advise(values.spare_capacity_mut());
    }
}

/// For `room` that is about to be filled. The system may well ignore it.
#[cfg(target_os = "linux")]
fn advise<T>(room: &mut [MaybeUninit<T>]) {
    use rustix::mm::{Advice, madvise};

    let start = room.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let pages = size_of_val(room).saturating_sub(skipped) / HUGE_PAGE;
    if pages > 0 {
        let first_page = start.wrapping_add(skipped).cast();
        // SAFETY: The pages lie within `room`, and this advice changes none of their content.
        let _ = unsafe { madvise(first_page, pages * HUGE_PAGE, Advice::LinuxHugepage) };
    }
}

#[cfg(not(target_os = "linux"))]
fn advise<T>(_: &mut [MaybeUninit<T>]) {}
