//! A struct of uniforms and its declarations, written from one list so that they cannot disagree.

macro_rules! uniforms {
    (struct $Name:ident { $($name:ident: $Type:ty as $kind:ident $([$length:expr])?,)* }) => {
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub(crate) struct $Name {
            $(pub(crate) $name: $Type,)*
        }

        impl $Name {
            pub(crate) fn declare_uniforms(shader: ShaderDesc) -> ShaderDesc {
                $(let shader = uniforms!(@ shader, stringify!($name), ShaderType::$kind $(, $length)?);)*
                shader
            }
        }
    };
    (@ $shader:ident, $name:expr, $kind:expr) => { $shader.with_uniform($name, $kind) };
    (@ $shader:ident, $name:expr, $kind:expr, $length:expr) => {
        $shader.with_uniform_array($name, $kind, $length as u32)
    };
}

pub(crate) use uniforms;
