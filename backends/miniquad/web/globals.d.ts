// What miniquad's gl.js declares, as far as these scripts use it.

declare const canvas: HTMLCanvasElement;
declare var gl: WebGL2RenderingContext;
declare var GL: { uniforms: (WebGLUniformLocation | null)[] };
declare var importObject: { env: Record<string, (...numbers: number[]) => number | void> };
declare var plugins: { on_init?: () => void }[];
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: WebAssembly.Exports;
declare function register_plugins(list: typeof plugins): void;

// Not every browser has this.
interface ScreenOrientation {
  lock(orientation: string): Promise<void>;
}
