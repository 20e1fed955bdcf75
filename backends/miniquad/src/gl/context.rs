//! A GL context, and what can be asked of it.

use std::ffi::CStr;
use std::marker::PhantomData;

use miniquad::gl::*;
use warpweft_backend_api::{Dialect, GpuError};

const GL_OUT_OF_MEMORY: GLenum = 0x0505;

/// # Safety
///
/// When `enter` succeeds, miniquad's GL functions are loaded and this context is current on this thread.
pub(crate) unsafe trait Context {
    /// Makes the context current, or says why it cannot be.
    fn enter(&mut self) -> Result<(), String>;

    /// Lets other contexts have the thread.
    fn leave(&mut self) {}
}

/// Proof that a context is current on this thread.
#[derive(Clone, Copy)]
pub(super) struct Current<'a>(PhantomData<&'a *const ()>);

impl<'a> Current<'a> {
    pub(super) fn enter(context: &'a mut dyn Context) -> Result<Self, String> {
        context.enter().map(|()| Self(PhantomData))
    }

    /// The GLSL that the context takes, unless it is too old.
    pub(super) fn dialect(self) -> Result<Dialect, String> {
        // SAFETY: GL returns null, or a string that ends in NUL and outlives this call.
        let version = unsafe {
            let text = glGetString(GL_VERSION);
            if text.is_null() {
                "no version".into()
            } else {
                CStr::from_ptr(text.cast()).to_string_lossy()
            }
        };
        dialect_of(&version)
            .ok_or_else(|| format!("it offers {version}, and OpenGL 3.3 or ES 3 is needed"))
    }

    pub(super) fn integer(self, name: GLenum) -> u32 {
        let mut value = 0;
        // SAFETY: callers name only limits and bindings, which are one integer each.
        unsafe { glGetIntegerv(name, &mut value) };
        value.try_into().unwrap_or(0)
    }

    pub(super) fn switch(self, capability: GLenum, on: bool) {
        // SAFETY: no pointers.
        unsafe { if on { glEnable(capability) } else { glDisable(capability) } }
    }

    /// Drops an error that nobody asked about, so that it is not blamed on what comes next.
    pub(super) fn forget_error(self) {
        // SAFETY: no pointers.
        unsafe { glGetError() };
    }

    /// Reports the oldest error that GL has noted.
    pub(super) fn check(self, what: &str) -> Result<(), GpuError> {
        // SAFETY: no pointers.
        match unsafe { glGetError() } {
            GL_NO_ERROR => Ok(()),
            GL_OUT_OF_MEMORY => Err(GpuError::Device(format!("no memory for {what:?}; use less"))),
            code => Err(GpuError::Device(format!("GL error {code:#06x} in {what:?}"))),
        }
    }
}

fn dialect_of(version: &str) -> Option<Dialect> {
    let mut numbers =
        version.split(|character: char| !character.is_ascii_digit()).flat_map(str::parse::<u32>);
    let number = (numbers.next()?, numbers.next()?);
    let (least, dialect) = match version {
        _ if version.starts_with("WebGL") => ((2, 0), Dialect::WebGl2),
        _ if version.starts_with("OpenGL ES") => ((3, 0), Dialect::WebGl2),
        _ => ((3, 3), Dialect::Gl33),
    };
    (number >= least).then_some(dialect)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_picks_its_dialect_or_is_too_old() {
        assert_eq!(dialect_of("4.5 (Compatibility Profile) Mesa 25.0.7"), Some(Dialect::Gl33));
        assert_eq!(dialect_of("3.3.0 NVIDIA 340.108"), Some(Dialect::Gl33));
        assert_eq!(dialect_of("OpenGL ES 3.2 Mesa 25.0.7"), Some(Dialect::WebGl2));
        assert_eq!(dialect_of("WebGL 2.0 (OpenGL ES 3.0 Chromium)"), Some(Dialect::WebGl2));
        for old in
            ["2.1 Mesa 25.0.7", "3.2", "OpenGL ES 2.0", "WebGL 1.0 (OpenGL ES 2.0)", "no version"]
        {
            assert_eq!(dialect_of(old), None, "{old}");
        }
    }
}
