//! The traits behind which Warpweft keeps windows, drawing, sound, files and the network.
//!
//! A [`Backend`] owns the loop, and hands a game its [`Devices`]: a [`Platform`], a [`Gpu`], a [`Storage`]
//! and perhaps [`Audio`], a [`Network`] and [`Workers`]. Games do not call the GPU or the sound device. They record
//! plain commands into a [`DrawList`] or a [`SoundList`], which validates them once for every backend.
//!
//! | Feature | Adds |
//! |---|---|
//! | `conformance` | the suite that every backend passes |
//! | `naga` | `check_shader`, which checks a shader with no GPU |

#![forbid(unsafe_code)]

mod audio;
mod backend;
#[cfg(feature = "conformance")]
pub mod conformance;
pub mod dsp;
mod forward;
mod gpu;
mod network;
mod platform;
mod slots;
mod storage;
mod window;
mod workers;

pub use audio::{
    Audio, AudioCapabilities, AudioCommand, AudioError, BusId, PcmFormat, Play, SoundId, SoundList,
    VoiceId, VoiceParams,
};
pub use backend::{App, Backend, BackendError, Devices, Next, Start};
#[cfg(feature = "naga")]
pub use gpu::check_shader;
pub use gpu::{
    Blend, BlendFactor, BlendOp, BlendPart, BufferDesc, BufferId, BufferKind, Capabilities,
    ColorAttachment, Command, Compare, Cull, DepthState, Dialect, Draw, DrawList, DrawStats,
    Filter, Gpu, GpuError, IndexFormat, Pass, PassDesc, PipelineDesc, PipelineId, Pixels, Rule,
    ShaderDesc, ShaderId, ShaderStage, ShaderType, Target, TexelRect, TextureDesc, TextureFormat,
    TextureId, TextureSlot, Topology, Uniform, Variable, VertexAttribute, VertexFormat,
    VertexLayout, VertexStep, Wrap,
};
pub use network::{
    Close, Datagrams, HttpRequest, HttpResponse, Network, NetworkError, PendingResponse, Socket,
    SocketEvent, SocketLimits, SocketListener,
};
pub use platform::{
    HostKind, Key, MouseButton, Orientation, PadAxis, PadButton, PadId, Platform, PlatformEvent,
    Rumble, Severity, TouchPhase, Unsupported,
};
#[cfg(not(target_arch = "wasm32"))]
pub use storage::FolderStorage;
pub use storage::{
    MAX_SAVE_NAME, MemoryStorage, PendingRead, ReadSender, Storage, StorageError, check_save_name,
    normalize_asset_path,
};
pub use window::{Icon, WindowOptions};
pub use workers::{PendingWork, Routine, WorkerError, Workers};
