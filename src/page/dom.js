// Making elements and sentences. Text goes in as text nodes, so a user's name for a thing is never markup.

/** @typedef {Node | string} Content */

/** @param {number} count */
export const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} tag @param {string} classes @param {Content[]} children */
export function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

/** The names whose conditions hold, as a class list. @param {Record<string, boolean>} conditions */
export const classesOf = (conditions) =>
  Object.keys(conditions)
    .filter((key) => conditions[key])
    .join(" ");

/** Leaves the same words alone, or a screen reader would say them again. @param {string} id @param {Content[]} parts */
export function say(id, ...parts) {
  const words = element("span", "", ...parts);
  if (byId(id).textContent !== words.textContent) byId(id).replaceChildren(...words.childNodes);
}

/** Unlike `disabled`, this keeps the keyboard's focus. @param {string} id @param {boolean} usable */
export const enable = (id, usable) => byId(id).setAttribute("aria-disabled", String(!usable));

/** @param {HTMLElement} button @param {boolean} isChosen */
export const choose = (button, isChosen) => button.setAttribute("aria-pressed", String(isChosen));

/** @param {string} id @param {() => void} action */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => byId(id).getAttribute("aria-disabled") === "true" || action());
}

/** The steps down and right that each arrow key makes. @type {Record<string, [number, number] | undefined>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {number | bigint} count @param {string} noun */
export function counted(count, noun) {
  const plural = noun === "vertex" ? "vertices" : noun + (noun.endsWith("s") ? "es" : "s");
  return `${count.toLocaleString("en")} ${Number(count) === 1 ? noun : plural}`;
}

/** What comes before an item of a list such as "1, 2 and 3". @param {number} index @param {number} count */
export const joint = (index, count) => (index === 0 ? "" : index + 1 === count ? " and " : ", ");

/** @param {string[]} items */
export const listed = (items) => items.map((item, index) => joint(index, items.length) + item).join("");

/** A cell's name, from its place in reading order. @param {number} place @param {number} columns */
export const placeName = (place, columns) =>
  `(${Math.floor(place / columns) + 1},\u00a0${(place % columns) + 1})`;

/** Keeps a right-to-left name from reordering its sentence. @param {string} name */
export const isolated = (name) => `\u2068${name}\u2069`;
