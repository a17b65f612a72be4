// What wasm-bindgen makes of ../mod.rs. A refusal is thrown as a string.

interface Solver {
  presets(): string;
  play(puzzle: string, presses: string): string;
  read(text: string, size: string, on: string, longestSide: number): string;
  solve(puzzle: string, seconds: number): string;
  sweep(rule: string, lastSide: number): void;
  analyze(puzzle: string, wanted: number): string;
  deal(puzzle: string, seed: number): string;
  explain(puzzle: string): Uint8Array<ArrayBuffer>;
  picture(puzzle: string, outcome: string): Uint8Array<ArrayBuffer>;
}

declare const wasm_bindgen: Solver & ((source: { module_or_path: WebAssembly.Module }) => Promise<unknown>);
