// A worker's whole script, after the bindings: it makes one call of the solver for each message.

/** @param {string} json */
function reportProgress(json) {
  postMessage({ progress: json });
}

addEventListener("message", async ({ data: { module, name, values } }) => {
  try {
    await wasm_bindgen({ module_or_path: module });
    postMessage({ result: Reflect.apply(Reflect.get(wasm_bindgen, name), null, values) });
  } catch (error) {
    // Anything but a refusal leaves the solver's memory in no fit state.
    postMessage(typeof error === "string" ? { refusal: error } : { crash: String(error) });
  }
});
