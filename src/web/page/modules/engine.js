// The solver. Calls that take a moment are made here, and all others in workers.

import { byId } from "page/dom.js";

/**
 * The stored forms of docs/library.md.
 * @typedef {string[]} StoredBoard
 * @typedef {{name: string | null, cells: number[]}} StoredButton
 * @typedef {"row-column" | {stencil: {pattern: StoredBoard, wrap: boolean}} | {wiring: {buttons: StoredButton[], kind: unknown}}} StoredRule
 * @typedef {{presses: StoredBoard, lower_bound: number, cost?: number, left?: [StoredBoard, number]}} StoredSolution
 * @typedef {{solved?: StoredSolution, unsolvable?: {cells: StoredBoard}}} Outcome
 *
 * @typedef {object} StoredPuzzle
 * @property {StoredBoard} board
 * @property {StoredRule} rule
 * @property {string | {board: StoredBoard}} [target]
 * @property {StoredBoard} [locked]
 * @property {StoredBoard} [free]
 * @property {number[]} [costs]
 * @property {boolean} [closest]
 * @property {unknown} [layout]
 *
 * @typedef {{name: string, rule: StoredRule, picture: StoredBoard}} Preset
 */

/** @type {WebAssembly.Module} */
let solverModule;
/** @type {string} */
let workerAddress;
/** @type {Preset[]} */
export let presets;

export async function startEngine() {
  const packed = Uint8Array.from(atob(byId("solver").textContent ?? ""), (byte) => byte.charCodeAt(0));
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  solverModule = await WebAssembly.compile(await new Response(bytes).arrayBuffer());
  await wasm_bindgen({ module_or_path: solverModule });
  const source = ["bindings", "worker"].map((id) => byId(id).textContent ?? "");
  workerAddress = URL.createObjectURL(new Blob(source, { type: "text/javascript" }));
  presets = JSON.parse(wasm_bindgen.presets());
}

/** A refusal as a sentence. Anything else is a fault, and is thrown on. @param {unknown} refusal */
export function sentence(refusal) {
  if (typeof refusal !== "string") throw refusal;
  return `${refusal[0].toUpperCase()}${refusal.slice(1)}.`;
}

/** A worker that does one call at a time. A new call abandons the one before, whose promise never settles. */
export class Lane {
  /** @type {Worker | null} */
  #worker = null;
  #isBusy = false;

  /**
   * @template {keyof Solver} Name
   * @param {Name} name @param {Parameters<Solver[Name]>} values @param {(json: string) => void} onProgress
   * @returns {Promise<ReturnType<Solver[Name]>>}
   */
  call(name, values, onProgress = () => {}) {
    this.stop();
    const worker = (this.#worker ??= new Worker(workerAddress));
    this.#isBusy = true;
    worker.postMessage({ module: solverModule, name, values });
    return new Promise((resolve, reject) => {
      const crash = () => {
        this.stop();
        reject("the solver failed, most likely for lack of memory; try a smaller puzzle");
      };
      worker.onerror = crash;
      worker.onmessage = ({ data }) => {
        if ("progress" in data) return onProgress(data.progress);
        if ("crash" in data) return crash();
        this.#isBusy = false;
        if ("refusal" in data) reject(data.refusal);
        else resolve(data.result);
      };
    });
  }

  /** A worker reads no message while it computes, so the only way to stop it is to end it. */
  stop() {
    if (!this.#isBusy || !this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    [this.#worker, this.#isBusy] = [null, false];
  }
}
