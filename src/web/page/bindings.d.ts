// What wasm-bindgen makes of ../mod.rs and ../exchange.rs. A refusal is thrown as a string.

interface Solver {
  presets(): string;
  play(puzzle: string, presses: string): string;
  polygon(name: string, side: number): string;
  layout(puzzle: string, isOfPresses: boolean, mostTiles: number): string;
  decode(bytes: Uint8Array): string;
  read(text: string, settings: string, longestSide: number): string;
  read_link(link: string, longestSide: number): string;
  link(puzzle: string): string;
  file(puzzle: string): string;
  solve(puzzle: string, seconds: number): string;
  sweep(rule: string, lastSide: number): void;
  analyze(puzzle: string, wanted: number): string;
  deal(puzzle: string, seed: number): string;
  explain(puzzle: string): Uint8Array<ArrayBuffer>;
  picture(puzzle: string, outcome: string): Uint8Array<ArrayBuffer>;
}

declare const wasm_bindgen: Solver & ((source: { module_or_path: WebAssembly.Module }) => Promise<unknown>);
