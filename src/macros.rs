//! The macro that keeps SIMD back ends thin.

/// Writes methods that are one expression each and are always inlined, so that they take on
/// their caller's instruction set.
macro_rules! inlined {
    ($(fn $name:ident $(<const $constant:ident: $kind:ty>)? ($($parameters:tt)*) -> $output:ty = $body:expr;)*) => {
        $(
            #[inline(always)]
            fn $name $(<const $constant: $kind>)? ($($parameters)*) -> $output {
                $body
            }
        )*
    };
}

/// The same for a back end whose expressions call intrinsics. The caller says why they are available.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
macro_rules! intrinsics {
    ($(fn $name:ident $(<const $constant:ident: $kind:ty>)? ($($parameters:tt)*) -> $output:ty = $body:expr;)*) => {
        inlined! {
            $(
                // SAFETY: the intrinsics touch no memory, and each use of this macro states why the processor has them.
                fn $name $(<const $constant: $kind>)? ($($parameters)*) -> $output = unsafe { $body };
            )*
        }
    };
}
