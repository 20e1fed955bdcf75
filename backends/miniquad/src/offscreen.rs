//! A GL context with no display, from EGL's surfaceless platform.

use std::ffi::{CString, c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use libloading::Library;
use warpweft_backend_api::{BackendError, Devices, Gpu, Platform, PlatformEvent, WindowOptions};

use crate::gl::{Context, GlGpu, take_turn};
use crate::window::storage;

const PLATFORM_SURFACELESS: u32 = 0x31DD;
const OPENGL_API: u32 = 0x30A2;
const MAJOR_VERSION: i32 = 0x3098;
const MINOR_VERSION: i32 = 0x30FB;
const NONE: i32 = 0x3038;

type Handle = *mut c_void;

pub(crate) fn open(size: [u32; 2]) -> Result<Devices, BackendError> {
    let gpu = GlGpu::new(EglContext::new().map_err(BackendError::NoGpu)?)?;
    let most = gpu.capabilities().max_texture_size;
    if !size.iter().all(|side| (1..=most).contains(side)) {
        return Err(BackendError::InvalidOption(format!(
            "a screen of the size {size:?}; give each side 1 to {most} pixels"
        )));
    }
    let mut devices = Devices::new(NoWindow { size, opened: Instant::now() }, gpu);
    devices.storage = storage(&WindowOptions::default().id)?;
    Ok(devices)
}

struct NoWindow {
    size: [u32; 2],
    opened: Instant,
}

impl Platform for NoWindow {
    fn poll(&mut self, _: &mut Vec<PlatformEvent>) {}

    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn size(&self) -> [u32; 2] {
        self.size
    }
}

struct Egl {
    get_proc_address: unsafe extern "C" fn(*const c_char) -> Option<unsafe extern "C" fn()>,
    get_platform_display: unsafe extern "C" fn(u32, Handle, *const isize) -> Handle,
    initialize: unsafe extern "C" fn(Handle, *mut i32, *mut i32) -> u32,
    bind_api: unsafe extern "C" fn(u32) -> u32,
    create_context: unsafe extern "C" fn(Handle, Handle, Handle, *const i32) -> Handle,
    destroy_context: unsafe extern "C" fn(Handle, Handle) -> u32,
    get_current_context: unsafe extern "C" fn() -> Handle,
    make_current: unsafe extern "C" fn(Handle, Handle, Handle, Handle) -> u32,
    _library: Library,
}

impl Egl {
    /// miniquad keeps GL's functions in statics, so they are loaded once and their library stays.
    fn get() -> Result<&'static Self, String> {
        static EGL: OnceLock<Result<Egl, String>> = OnceLock::new();
        let egl = EGL.get_or_init(|| {
            Self::load().map_err(|error| format!("libEGL.so.1 did not load: {error}"))
        });
        egl.as_ref().map_err(Clone::clone)
    }

    fn load() -> Result<Self, libloading::Error> {
        // SAFETY: the fields have the signatures of EGL 1.5, and the names end in NUL.
        unsafe {
            let library = Library::new("libEGL.so.1")?;
            let egl = Self {
                get_proc_address: *library.get(b"eglGetProcAddress\0")?,
                get_platform_display: *library.get(b"eglGetPlatformDisplay\0")?,
                initialize: *library.get(b"eglInitialize\0")?,
                bind_api: *library.get(b"eglBindAPI\0")?,
                create_context: *library.get(b"eglCreateContext\0")?,
                destroy_context: *library.get(b"eglDestroyContext\0")?,
                get_current_context: *library.get(b"eglGetCurrentContext\0")?,
                make_current: *library.get(b"eglMakeCurrent\0")?,
                _library: library,
            };
            miniquad::gl::load_gl_funcs(|name| {
                (egl.get_proc_address)(CString::new(name).ok()?.as_ptr())
            });
            Ok(egl)
        }
    }
}

pub(crate) struct EglContext {
    egl: &'static Egl,
    /// Shared by the whole process, so it is never terminated.
    display: Handle,
    context: Handle,
}

impl EglContext {
    pub(crate) fn new() -> Result<Self, String> {
        let _turn = take_turn();
        let egl = Egl::get()?;
        let version = [MAJOR_VERSION, 3, MINOR_VERSION, 3, NONE];
        // SAFETY: EGL checks its handles, allows each of these nulls, and reads `version` up to `NONE`.
        unsafe {
            let display = (egl.get_platform_display)(PLATFORM_SURFACELESS, null_mut(), null());
            if (egl.initialize)(display, null_mut(), null_mut()) == 0
                || (egl.bind_api)(OPENGL_API) == 0
            {
                return Err("EGL has no surfaceless OpenGL, which Mesa provides".into());
            }
            let context = (egl.create_context)(display, null_mut(), null_mut(), version.as_ptr());
            if context.is_null() {
                return Err("EGL could not make an OpenGL 3.3 context".into());
            }
            Ok(Self { egl, display, context })
        }
    }

    fn is_current(&self) -> bool {
        // SAFETY: it takes no arguments.
        unsafe { (self.egl.get_current_context)() == self.context }
    }

    fn make_current(&self, context: Handle) -> bool {
        // SAFETY: the display is live, the context is ours or null, and this platform needs no surfaces.
        unsafe { (self.egl.make_current)(self.display, null_mut(), null_mut(), context) != 0 }
    }
}

// SAFETY: `Egl::get` has loaded the functions, and `enter` succeeds only with the context current.
unsafe impl Context for EglContext {
    fn enter(&mut self) -> Result<(), String> {
        if self.is_current() || self.make_current(self.context) {
            return Ok(());
        }
        Err("this thread belongs to a window's context; draw offscreen on another".into())
    }

    fn leave(&mut self) {
        if self.is_current() {
            self.make_current(null_mut());
        }
    }
}

impl Drop for EglContext {
    fn drop(&mut self) {
        let _turn = take_turn();
        self.leave();
        // SAFETY: the context is ours, and is not used again. Its GL objects go with it.
        unsafe { (self.egl.destroy_context)(self.display, self.context) };
    }
}
