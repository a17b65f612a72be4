// Starts the solver, opens the address's puzzle, and shows each change in every part of the page.

import { byId, element, onClick } from "page/dom.js";
import { Address } from "playground/address.js";
import { mountAnswer, showProgress } from "playground/answer.js";
import { startEngine } from "playground/engine.js";
import { mountOpening } from "playground/opening.js";
import { mountExplore } from "playground/explore.js";
import { mountLevers } from "playground/levers.js";
import { readLink } from "playground/links.js";
import { mountSaving } from "playground/saving.js";
import { Search } from "playground/search.js";
import { Session, complain } from "playground/session.js";
import { mountSettings } from "playground/settings.js";
import { mountTable } from "playground/table.js";
import { ignoreStrayClicks, mountTools } from "playground/tools.js";

/** The first is where a visitor arrives. */
const EXAMPLES = {
  "Lights Out": "#v=1&size=5x5&rule=lights-out&on=all",
  "The judge's refrigerator": "#v=1&size=4x4&rule=row-column&on=4004",
  "No solution": "#v=1&size=5x5&rule=lights-out&on=8000000",
  "A ring of levers":
    "#v=1&size=3x3&rule=levers&lever=e00.North&lever=640.North-east&lever=248.East&lever=058.South-east" +
    "&lever=038.South&lever=130.South-west&lever=920.West&lever=d00.North-west&target=on&holes=080&on=a10",
  "500 × 500": "#v=1&size=500x500&rule=lights-out&show=1&on=all",
  "A graph":
    `#v=2&size=1x10&rule=graph&${[..."ABCDEFGHIJ"].map((name) => `vertex=${name}`).join("&")}` +
    "&edges=1-2.2-3.3-4.4-5.5-1.1-6.2-7.3-8.4-9.5-10.6-8.8-10.10-7.7-9.9-6&on=all",
};

async function main() {
  onClick("dismiss", () => complain(null));
  try {
    await startEngine();
  } catch {
    complain("This page needs a browser with WebAssembly SIMD, such as a current Chrome, Firefox or Safari.");
    return;
  }
  const [home] = Object.values(EXAMPLES);
  const session = new Session(readLink(home));
  const address = new Address(session, home);
  const search = new Search(session, () => showProgress(search));
  ignoreStrayClicks();
  mountOpening(session, address);
  session.views.push(
    () => search.follow(),
    () => address.follow(),
    mountTable(session, search),
    mountTools(session),
    mountAnswer(session, search),
    mountSettings(session),
    mountLevers(session),
    mountExplore(session),
    mountSaving(session, search),
  );
  for (const [name, href] of Object.entries(EXAMPLES)) {
    const link = Object.assign(element("a", "", name), { href });
    // A link to the very address that is open would replace its entry, and all that Undo holds.
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      address.open(readLink(href));
    });
    byId("examples").append(link);
  }
  document.querySelector("main")?.removeAttribute("hidden");
  address.arrive();
  session.render();
}

main();
