//! Bringing the next block from memory while this one is worked on.

use std::ops::Range;

use super::vector::Vector;

/// The bytes that are still to be asked for. Asking for them all at once would stall the processor.
pub(super) struct Prefetch {
    bytes: Range<*const u8>,
    lines_a_part: usize,
}

impl Prefetch {
    const CACHE_LINE: usize = 64;
    /// The kernels ask for a part at each turn of their outer loops. Most blocks take so many.
    const PARTS: usize = 110;

    /// For the first `count` of `items`, or as many as there are.
    #[inline(always)]
    pub(super) fn of<T>(items: &[T], count: usize) -> Prefetch {
        let items = &items[..count.min(items.len())];
        let Range { start, end } = items.as_ptr_range();
        let lines_a_part = size_of_val(items).div_ceil(Prefetch::PARTS * Prefetch::CACHE_LINE);
        Prefetch { bytes: start.cast()..end.cast(), lines_a_part }
    }

    #[inline(always)]
    pub(super) fn advance<V: Vector>(&mut self) {
        if self.bytes.is_empty() {
            return;
        }
        for _ in 0..self.lines_a_part {
            V::prefetch_far(self.bytes.start);
            self.bytes.start = self.bytes.start.wrapping_add(Prefetch::CACHE_LINE);
        }
    }
}
