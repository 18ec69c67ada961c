//! What stands between a caller's pointers and the engine: errors, panics, arrays and text.

use std::{
    ffi::{CStr, CString, c_char},
    mem::MaybeUninit,
    panic::{AssertUnwindSafe, catch_unwind},
    slice,
};

use mantlet::Invalid;
use mantlet_pack::{Fault, PackError};

use crate::context::Context;

/// In place of an index or a number that there is not.
pub const NONE: u32 = 0xFFFF_FFFF;

/// How a call ended.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// It worked.
    Ok,
    /// A pointer was null, or an array's was not aligned.
    BadPointer,
    /// An id is zero, destroyed, or from another context.
    StaleId,
    /// A number, a size or a command makes no sense.
    Invalid,
    /// A pack has a mistake, or lacks the name that was asked for.
    BadPack,
    /// The results do not fit. The count says how many there are.
    TooSmall,
    /// A bug in Mantlet. What the call was changing may be left half changed.
    Bug,
}

pub struct Error {
    status: Status,
    message: String,
}

pub type Result<T = ()> = std::result::Result<T, Error>;

impl Status {
    #[cold]
    pub(crate) fn because(self, message: impl ToString) -> Error {
        Error { status: self, message: message.to_string() }
    }
}

impl From<Invalid> for Error {
    fn from(error: Invalid) -> Self {
        Status::Invalid.because(error)
    }
}

impl From<Fault> for Error {
    fn from(error: Fault) -> Self {
        Status::BadPack.because(error)
    }
}

impl From<PackError> for Error {
    fn from(error: PackError) -> Self {
        Status::BadPack.because(error)
    }
}

/// Runs the body of an exported function. An error or a panic becomes the context's last error.
pub fn call(context: Option<&mut Context>, body: impl FnOnce(&mut Context) -> Result) -> Status {
    let Some(context) = context else { return Status::BadPointer };
    let result = catch_unwind(AssertUnwindSafe(|| body(context))).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(Status::Bug.because(format_args!("this is a bug in Mantlet: {text}")))
    });
    let Err(Error { status, message }) = result else { return Status::Ok };
    context.last_error = c_string(&message);
    status
}

/// The pointer that the header calls `name`, unless it is null.
pub fn given<T>(name: &str, pointer: Option<T>) -> Result<T> {
    pointer.ok_or_else(|| Status::BadPointer.because(format_args!("`{name}` is null")))
}

/// A caller's array. Unless it is null, `items` must point at `count` values for all of `'a`.
pub unsafe fn array<'a, T>(name: &str, items: *const T, count: u32) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(name, items, count)?;
    // SAFETY: it is aligned and not null, and the caller promises the rest.
    Ok(unsafe { slice::from_raw_parts(items, count as usize) })
}

/// A caller's array for results. As [`array`], and nothing else may use it during `'a`.
pub unsafe fn room<'a, T>(
    name: &str,
    items: *mut T,
    count: u32,
) -> Result<&'a mut [MaybeUninit<T>]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check_array(name, items, count)?;
    // SAFETY: it is aligned and not null, and the caller promises the rest.
    Ok(unsafe { slice::from_raw_parts_mut(items.cast(), count as usize) })
}

fn check_array<T>(name: &str, items: *const T, count: u32) -> Result {
    given(name, (!items.is_null()).then_some(()))?;
    if !items.is_aligned() {
        return Err(Status::BadPointer.because(format_args!("`{name}` is not aligned")));
    }
    // No array is this long, but a negative `int` looks so.
    if count > i32::MAX as u32 || std::alloc::Layout::array::<T>(count as usize).is_err() {
        return Err(Status::Invalid.because(format_args!("`{name}` cannot hold {count} items")));
    }
    Ok(())
}

/// Refuses an array that does not have exactly the `needed` length.
pub fn sized<T>(name: &str, items: &[T], needed: usize) -> Result {
    if items.len() == needed {
        return Ok(());
    }
    Err(Status::Invalid.because(format_args!("`{name}` needs {needed} items, not {}", items.len())))
}

/// A caller's buffer for however many results there turn out to be.
pub struct Buffer<'a, T> {
    name: &'static str,
    items: &'a mut [MaybeUninit<T>],
    count: &'a mut MaybeUninit<u32>,
    /// How many have been added, whether or not they fit.
    len: usize,
}

impl<'a, T> Buffer<'a, T> {
    /// `items` and `capacity` must be as for [`room`].
    pub unsafe fn new(
        name: &'static str,
        items: *mut T,
        capacity: u32,
        count: Option<&'a mut MaybeUninit<u32>>,
    ) -> Result<Self> {
        // SAFETY: the caller's promise.
        let items = unsafe { room(name, items, capacity) }?;
        Ok(Self { name, items, count: given("count", count)?, len: 0 })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn add(&mut self, items: impl IntoIterator<Item = T>) {
        let mut items = items.into_iter();
        let free = self.items.get_mut(self.len..).unwrap_or_default();
        let written = free.iter_mut().zip(&mut items).fold(0, |written, (slot, item)| {
            slot.write(item);
            written + 1
        });
        self.len += written + items.count();
    }

    /// Tells the caller that there are `count` results, and refuses if they do not fit.
    pub fn expect(&mut self, count: usize) -> Result {
        let (name, capacity) = (self.name, self.items.len());
        self.count.write(count.try_into().unwrap_or(u32::MAX));
        if count <= capacity {
            return Ok(());
        }
        Err(Status::TooSmall.because(format_args!("`{name}` has room for {capacity} of {count}")))
    }

    /// Adds the last results.
    pub fn fill(mut self, items: impl IntoIterator<Item = T>) -> Result {
        self.add(items);
        self.expect(self.len)
    }
}

impl Buffer<'_, u8> {
    /// Gives all the results at once.
    pub fn copy(mut self, bytes: &[u8]) -> Result {
        self.expect(bytes.len())?;
        self.items[..bytes.len()].write_copy_of_slice(bytes);
        Ok(())
    }
}

/// A caller's string. Unless it is null, `text` must end in a zero and last for all of `'a`.
pub unsafe fn utf8<'a>(name: &str, text: *const c_char) -> Result<&'a str> {
    given(name, (!text.is_null()).then_some(()))?;
    // SAFETY: it is not null, and the caller promises the rest.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|_| Status::Invalid.because(format_args!("`{name}` is not UTF-8")))
}

pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// A caller's enum, which may hold any number. `E` must be `repr(u32)`, and count from 0 to `last`.
pub unsafe fn choice<E: Copy>(name: &str, value: MaybeUninit<E>, last: u32) -> Result<E> {
    // SAFETY: `E` is a u32, and C has given it some value.
    let number = unsafe { value.as_ptr().cast::<u32>().read() };
    if number > last {
        return Err(Status::Invalid.because(format_args!("there is no {name} {number}")));
    }
    // SAFETY: every number up to the last is a variant.
    Ok(unsafe { value.assume_init() })
}

/// An index as the engine's narrower type.
pub fn narrow<T: TryFrom<u32>>(name: &str, index: u32) -> Result<T> {
    T::try_from(index).map_err(|_| missing(name, index))
}

pub fn missing(name: &str, index: u32) -> Error {
    Status::Invalid.because(format_args!("there is no {name} {index}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::mantlet_create_context;

    #[test]
    fn a_panic_becomes_an_error() {
        let mut context = mantlet_create_context().unwrap();
        assert_eq!(call(Some(&mut context), |_| panic!("index {}", 7)), Status::Bug);
        assert!(context.last_error.to_str().unwrap().ends_with("index 7"));
        assert_eq!(call(Some(&mut context), |_| Ok(())), Status::Ok);
    }
}
