//! Asks Linux for huge pages under a large column, which saves a page fault for every few hundred rows.

/// An empty vector with room for `capacity` values.
pub fn vec<T>(capacity: usize) -> Vec<T> {
    let mut values = Vec::with_capacity(capacity);
    advise(&mut values);
    values
}

/// For the room that `values` has yet to fill. The system may well ignore it.
#[cfg(target_os = "linux")]
pub fn advise<T>(values: &mut Vec<T>) {
    use rustix::mm::{Advice, madvise};

    const HUGE_PAGE: usize = 2 << 20;
    let room = values.spare_capacity_mut();
    let start = room.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let pages = size_of_val(room).saturating_sub(skipped) / HUGE_PAGE;
    if pages > 0 {
        let first_page = start.wrapping_add(skipped).cast();
        // SAFETY: The pages lie within the vector's own memory, and this advice changes none of their content.
        let _ = unsafe { madvise(first_page, pages * HUGE_PAGE, Advice::LinuxHugepage) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn advise<T>(_: &mut Vec<T>) {}
